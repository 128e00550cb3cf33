// `#internal`: what the two halves of `paygym check` share, here and in suites/integration/check. It is no promise, and
// Node.js resolves the name only inside this package.
export type {
  AppChecker,
  CheckConfig,
  CheckFinding,
  CheckOptions,
  CheckProblem,
  CheckReport,
  HandoffKind,
  Requests,
  RequestTemplate,
  ShopRequests,
} from './contract/app-check.js';
export { fillVariables, variablesIn } from './contract/variables.js';
