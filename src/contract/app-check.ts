// What `paygym check` is given, and what it finds.
import type { Loss, TimelineEvent } from './grade.js';
import type { Task } from './task.js';

export const CHECK_LOGINS = ['customer', 'other-customer', 'staff'] as const;
export type CheckLogin = (typeof CHECK_LOGINS)[number];

export const CHECK_STATES = ['unpaid', 'paid', 'cancelled', 'refunded'] as const;
export type CheckState = (typeof CHECK_STATES)[number];

/** What a config may say that the app does not have. */
export const CHECK_OPTIONAL_ACTIONS = ['refresh', 'cancel', 'refund', 'jobs', 'clock'] as const;
export type CheckOptionalAction = (typeof CHECK_OPTIONAL_ACTIONS)[number];

export type HandoffKind = 'url' | 'form' | 'orderString' | 'qrCode' | 'tradeNo' | 'clientSecret';

/** Any text in it may hold `$variables`. */
export interface RequestTemplate {
  method: string;
  path: string;
  json?: unknown;
  form?: Record<string, string> | undefined;
  headers?: Record<string, string> | undefined;
  as?: CheckLogin | undefined;
  /** New variables, each with the field of the answer that fills it. */
  keep?: Record<string, string> | undefined;
}

export interface Requests {
  requests: RequestTemplate[];
  /** The variables that they use. */
  uses: string[];
}

export interface LoginConfig extends Requests {
  token?: string | undefined;
  /** Sent with every later request. */
  headers?: Record<string, string> | undefined;
}

export interface ShopRequests {
  logins: Partial<Record<CheckLogin, LoginConfig>>;
  order: Requests & { id: string; priceCents: number | undefined };
  pay: Requests & { handoff: { kind: HandoffKind; field: string } | undefined };
  read: Requests & {
    state: string;
    statuses: Partial<Record<CheckState, string[]>>;
    handedOver: string | undefined;
    refunded: { field: string; unit: 'amount' | 'cents' } | undefined;
  };
  refresh?: Requests | undefined;
  cancel?: Requests | undefined;
  refund?: Requests | undefined;
  jobs?: Requests | undefined;
  clock?: Requests | undefined;
  breakHandOver?: Requests | undefined;
  mendHandOver?: Requests | undefined;
}

export interface CheckConfig {
  /** As the user named it. */
  file: string;
  /** The app's folder, as a whole path. */
  folder: string;
  provider: string;
  start: string | undefined;
  /** An origin. */
  url: string | undefined;
  simulatorPort: number | undefined;
  ready: string | undefined;
  env: Record<string, string>;
  webhook: string | undefined;
  /** In lower case. */
  currency: string | undefined;
  /** The types of event that the endpoint subscribes to. Undefined means all. */
  events: string[] | undefined;
  /** What the config gives as `none`. */
  absent: CheckOptionalAction[];
  /** Reasons, by scenario id. */
  skip: Record<string, string>;
  shop: ShopRequests | { connect: CheckDriverFactory };
}

/** What a driver can do beyond what its methods show. */
export type CheckFeature =
  | 'price'
  | 'name'
  | 'handed-over'
  | 'partial-refund'
  | 'refunded-amount'
  | 'request-id'
  | 'other-customer'
  | 'staff';

export type CheckCaller = CheckLogin | 'anonymous';

export interface CheckAnswer {
  status: number;
  text: string;
  /** The Location header of a redirect. */
  location?: string | undefined;
}

export interface CheckOrder {
  state: CheckState;
  /** How many times it has been delivered. */
  handedOver?: number | undefined;
  refundedCents?: number | undefined;
}

/** How `paygym check` drives an app. A method that gives an answer returns the app's refusals too, and does not throw. */
export interface CheckDriver {
  features?: readonly CheckFeature[];
  /** Without the `price` and `name` features it may ignore the wish. It returns the order's true total. */
  order(wish: { key: string; name: string; cents: number }): Promise<{ id: string; cents: number }>;
  /** `extra` holds fields that a dishonest client adds to the request. */
  pay(id: string, caller: CheckCaller, extra?: Record<string, number>): Promise<CheckAnswer>;
  read(id: string): Promise<CheckOrder>;
  /** Opens a path of the app, as the customer's browser would. */
  visit?(path: string): Promise<CheckAnswer>;
  refresh?(id: string, caller: CheckCaller): Promise<CheckAnswer>;
  cancel?(id: string, caller: CheckCaller): Promise<CheckAnswer>;
  refund?(
    id: string,
    caller: CheckCaller,
    refund: { cents: number; requestId: string },
  ): Promise<CheckAnswer>;
  /** Called after the app has been killed and started again. */
  logInAgain?(): Promise<void>;
  runJobs?(): Promise<void>;
  advanceClock?(ms: number): Promise<void>;
  /** Makes the app's storage fail to hand this order over. Returns the function that mends it. */
  breakHandOver?(id: string): Promise<() => Promise<void>>;
}

/** The default export of a driver's file. It is called once the app is ready. */
export type CheckDriverFactory = (app: {
  origin: string;
  env: Readonly<Record<string, string>>;
}) => CheckDriver | Promise<CheckDriver>;

export interface CheckedScenario {
  id: string;
  title: string;
}

export interface CheckFinding extends CheckedScenario {
  /** Advice never makes an app unsafe. */
  level: 'unsafe' | 'advice';
  steps: string[];
  expected: string;
  happened: string;
  /** In words. `loss` has the figure for this one order, where money was lost. */
  cost: string;
  loss?: Loss;
  fix: string;
  timeline: TimelineEvent[];
  replay: string;
}

/** Why an honest payment did not get through. */
export interface CheckProblem {
  step: string;
  cause: string;
  fix: string;
  /** The end of what the app printed. */
  output: string;
}

export interface CheckReport {
  provider: string;
  seed: number;
  /** `incomplete`: nothing unsafe was found, but some scenarios did not run. `not-checked`: see `problem`. */
  verdict: 'unsafe' | 'incomplete' | 'safe' | 'not-checked';
  problem?: CheckProblem;
  /** The unsafe ones first. */
  findings: CheckFinding[];
  passed: CheckedScenario[];
  notRun: (CheckedScenario & { reason: string })[];
  durationMs: number;
}

export interface CheckOptions {
  seed: number;
  only: readonly string[];
  /** The words of the command that checks this config again. */
  command: string;
  signal?: AbortSignal;
  announce(message: string): void;
  onLog?(log: string): void;
}

/** The part of `paygym check` that knows the providers and the scenarios. */
export interface AppChecker {
  providers: readonly string[];
  /** Their ids. */
  scenarios: readonly string[];
  sampleConfig(provider: string): string;
  /** The line that points each official SDK at the simulator. */
  sdkLines(provider: string): string;
  /** What an app that is already running must have been started with. */
  settingsFor(config: CheckConfig): Promise<Record<string, string>>;
  /** `problem` says afterwards why the honest payment failed, if it did. */
  chaosTask(
    config: CheckConfig,
    announce: (message: string) => void,
  ): Promise<{ task: Task; problem(): CheckProblem | undefined }>;
  check(config: CheckConfig, options: CheckOptions): Promise<CheckReport>;
}
