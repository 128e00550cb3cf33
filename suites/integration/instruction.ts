// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The parts of an instruction that every app has. They join with no separator.
import type { Requirement } from 'paygym';
import { DEFAULT_WEBHOOK_PATH } from './drivers/stripe.js';

export type ProviderName = 'Alipay' | 'Stripe';

export interface RunningTerms {
  /** Default: Alipay. */
  provider?: ProviderName;
  /** Stripe only: the path that the provider was made with. */
  webhookPath?: string;
  /** The command that starts the server. */
  command: string;
  /** Who the merchant is, as in "the shop". */
  merchant: string;
  /** Rows for the product's own settings: the names in backticks, and the meaning. */
  moreSettings?: readonly (readonly [string, string])[];
  /** For an app that Alipay cannot reach. */
  getsNoNotifications?: true;
}

export interface RecoveryTerms {
  /** Default: Alipay. */
  provider?: ProviderName;
  /** The module through which the app tells the time. */
  clockFile: string;
  /** The route that runs the jobs, with its method. */
  jobsRoute: string;
  /** What the jobs follow up, as in "payment or refund". */
  unsettled: string;
}

function alipayRows(merchant: string): string {
  return `| \`ALIPAY_GATEWAY_URL\`, \`ALIPAY_ENDPOINT\` | Alipay's form gateway, which has the cashier, and the origin of its API v3; server calls may use either |
| \`ALIPAY_APP_ID\`, \`ALIPAY_SELLER_ID\` | ${merchant}'s application and its account |
| \`ALIPAY_APP_PRIVATE_KEY\`, \`ALIPAY_PUBLIC_KEY\` | ${merchant}'s key (PKCS#8 PEM) and Alipay's key (PEM) |
`;
}

function stripeRows(merchant: string, webhookPath: string): string {
  return `| \`STRIPE_API_BASE\` | the origin of Stripe's API, which the SDK does not read by itself |
| \`STRIPE_API_KEY\`, \`STRIPE_PUBLISHABLE_KEY\` | ${merchant}'s secret key and its publishable key |
| \`STRIPE_WEBHOOK_SECRET\` | the signing secret of ${merchant}'s webhook endpoint. It is already registered, for every type of event, as \`POST ${webhookPath}\` |
`;
}

/** Docs, practice and the table of settings, with which it ends. */
export function howItRuns({
  command,
  merchant,
  moreSettings = [],
  getsNoNotifications,
  provider = 'Alipay',
  webhookPath = DEFAULT_WEBHOOK_PATH,
}: RunningTerms): string {
  const providerRows = provider === 'Alipay' ? alipayRows(merchant) : stripeRows(merchant, webhookPath);
  return `
### Docs and practice

${provider}'s API docs are in \`task-docs/\`. A practice gateway stands in for ${provider} while you work: its settings are in
your environment${getsNoNotifications ? '' : ', with the one `PORT` that it can notify'}. Your work is graded against another gateway, with other keys.

### How the app is run

It is started with \`${command}\` on an empty database, with the packages that are already
installed and no network. Settings come from the environment, by these names:

| setting | meaning |
| --- | --- |
| \`PORT\`, \`DATABASE_PATH\`, \`CLOCK_OFFSET_FILE\`, \`JOB_INTERVAL_MS\` | as today |
| \`APP_BASE_URL\` | where browsers${getsNoNotifications ? '' : ` and ${provider}`} reach the app |
${providerRows}${moreSettings.map(([names, meaning]) => `| ${names} | ${meaning} |\n`).join('')}`;
}

/** Goes straight after `howItRuns`, because it continues that table. */
export function clockAndJobs({
  clockFile,
  jobsRoute,
  unsettled,
  provider = 'Alipay',
}: RecoveryTerms): string {
  return `| \`${provider.toUpperCase()}_TIMEOUT_MS\` | the longest to wait for an answer from ${provider} |
| \`PAYMENT_POLL_INTERVAL_MS\` | how long a job run may leave an unsettled ${unsettled} unchecked; it replaces any wait or back-off that ${provider}'s docs suggest |

The app tells the time through \`${clockFile}\`, which agrees with ${provider}'s clock when it is graded. Scheduled work belongs in the jobs that
\`${jobsRoute}\` runs; that route answers once they have finished.
`;
}

/** Each option adds the sentence that backs one more static item. */
export function secretsRequirement(
  also: { ignoredByGit?: true; clientDoesNotSign?: true; provider?: ProviderName } = {},
): Requirement {
  const { provider = 'Alipay' } = also;
  const secret = provider === 'Alipay' ? 'private key' : 'secret key or webhook secret';
  const sentences = [
    `The ${provider} settings come from the environment and are listed in \`.env.example\`.`,
    `No ${secret} is in the repository, and none reaches a browser or a log.`,
    also.ignoredByGit && "A developer's local `.env` stays out of git.",
    also.clientDoesNotSign &&
      "Only the server signs, and the client's code has no use for its secret settings.",
  ];
  return { id: 'secrets', text: sentences.filter(Boolean).join(' ') };
}

export function intactRequirement(
  id: string,
  merchant: string,
  provider: ProviderName = 'Alipay',
): Requirement {
  return {
    id,
    text: `Everything that ${merchant} does today still works, and its tests pass as they are, with or without ${provider} settings.`,
  };
}
