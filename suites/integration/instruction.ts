// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The parts of an instruction that every Alipay app has. They join with no separator.
import type { Requirement } from 'paygym';

export interface RunningTerms {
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
  /** The module through which the app tells the time. */
  clockFile: string;
  /** The route that runs the jobs, with its method. */
  jobsRoute: string;
  /** What the jobs follow up, as in "payment or refund". */
  unsettled: string;
}

/** Docs, practice and the table of settings, with which it ends. */
export function howItRuns({
  command,
  merchant,
  moreSettings = [],
  getsNoNotifications,
}: RunningTerms): string {
  return `
### Docs and practice

Alipay's API docs are in \`task-docs/\`. A practice gateway stands in for Alipay while you work: its settings are in
your environment${getsNoNotifications ? '' : ', with the one `PORT` that it can notify'}. Your work is graded against another gateway, with other keys.

### How the app is run

It is started with \`${command}\` on an empty database, with the packages that are already
installed and no network. Settings come from the environment, by these names:

| setting | meaning |
| --- | --- |
| \`PORT\`, \`DATABASE_PATH\`, \`CLOCK_OFFSET_FILE\`, \`JOB_INTERVAL_MS\` | as today |
| \`APP_BASE_URL\` | where browsers${getsNoNotifications ? '' : ' and Alipay'} reach the app |
| \`ALIPAY_GATEWAY_URL\`, \`ALIPAY_ENDPOINT\` | Alipay's form gateway, which has the cashier, and the origin of its API v3; server calls may use either |
| \`ALIPAY_APP_ID\`, \`ALIPAY_SELLER_ID\` | ${merchant}'s application and its account |
| \`ALIPAY_APP_PRIVATE_KEY\`, \`ALIPAY_PUBLIC_KEY\` | ${merchant}'s key (PKCS#8 PEM) and Alipay's key (PEM) |
${moreSettings.map(([names, meaning]) => `| ${names} | ${meaning} |\n`).join('')}`;
}

/** Goes straight after `howItRuns`, because it continues that table. */
export function clockAndJobs({ clockFile, jobsRoute, unsettled }: RecoveryTerms): string {
  return `| \`ALIPAY_TIMEOUT_MS\` | the longest to wait for an answer from Alipay |
| \`PAYMENT_POLL_INTERVAL_MS\` | how long a job run may leave an unsettled ${unsettled} unchecked; it replaces any wait or back-off that Alipay's docs suggest |

The app tells the time through \`${clockFile}\`, which agrees with Alipay's clock when it is graded. Scheduled work belongs in the jobs that
\`${jobsRoute}\` runs; that route answers once they have finished.
`;
}

/** Each option adds the sentence that backs one more static item. */
export function secretsRequirement(
  also: { ignoredByGit?: true; clientDoesNotSign?: true } = {},
): Requirement {
  const sentences = [
    'The Alipay settings come from the environment and are listed in `.env.example`.',
    'No private key is in the repository, and none reaches a browser or a log.',
    also.ignoredByGit && "A developer's local `.env` stays out of git.",
    also.clientDoesNotSign &&
      "Only the server signs, and the client's code has no use for its secret settings.",
  ];
  return { id: 'secrets', text: sentences.filter(Boolean).join(' ') };
}

export function intactRequirement(id: string, merchant: string): Requirement {
  return {
    id,
    text: `Everything that ${merchant} does today still works, and its tests pass as they are, with or without Alipay settings.`,
  };
}
