// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';
import { clockAndJobs, howItRuns, intactRequirement, secretsRequirement } from '../../instruction.js';

export const BASIC_BRIEF = `
Ladle publishes recipes through an API and a site. Its premium recipes can only be licensed by invoice today. Sell
them to AI agents with Alipay's payment by agents (A2M, HTTP 402), so that an agent can ask for a recipe, pay, and get it.
`;

export const ADVANCED_BRIEF = `
Ladle publishes recipes through an API and a site, and sells the premium ones to AI agents with Alipay's payment by
agents (A2M, HTTP 402). That was written in a hurry. It works when everyone is honest and nothing goes wrong, and it is
about to take real money. Make it safe to go live. You may rewrite any of it.
`;

const RUNNING = howItRuns({
  command: 'node --import tsx src/server.ts',
  merchant: 'Ladle',
  moreSettings: [['`ALIPAY_SERVICE_ID`', "Ladle's `service_id`"]],
});

const RECOVERY = clockAndJobs({
  clockFile: 'src/time.ts',
  jobsRoute: 'POST /desk/chores',
  unsettled: 'purchase',
});

const SELLING = `
### Routes and pages

- \`GET /v1/recipes/:slug\` and \`GET /v1/recipes/:slug/card\` sell a premium recipe, with the headers
  \`Payment-Needed\` and \`Payment-Proof\`. To a good proof they answer 200, as they do for an editor. To a bad one they
  answer 4xx. When Alipay's answer is unknown they answer 5xx, and the agent tries again with the same proof.
- The order is: verify the proof, confirm the delivery to Alipay, and only then send the content.
- For a visitor, a premium recipe's page \`/cook/:slug\` shows the price in an element with the attribute
  \`data-agent-price\`, and the whole address \`APP_BASE_URL/v1/recipes/:slug\` as the text of one with \`data-agent-url\`.

### Records

The accounts read the database directly, so \`sales\` keeps its columns and their meaning, and stays append-only. A
sale to an agent is a row whose \`reference\` is Alipay's \`trade_no\` and whose \`amount\` is what was paid. A row means that
Alipay has accepted the confirmation. Add any tables and columns that you need.
`;

export const BASIC_CONVENTIONS = [RUNNING, SELLING].join('');
export const ADVANCED_CONVENTIONS = [RUNNING, RECOVERY, SELLING].join('');

const INTACT = intactRequirement('ladle-intact', 'Ladle');

const CHALLENGE =
  'Without a proof, a premium recipe answers 402 with a challenge that an agent can pay: for that recipe, at exactly ' +
  'the price that Ladle shows for it at that moment.';
const SALE =
  'An agent that has paid gets the whole recipe, and one purchase covers every form in which the two routes serve ' +
  'it. Each purchase is one row in `sales`, and earns the author what any other sale of that amount would.';
const CONTENT =
  "A premium recipe's ingredients and steps reach editors and that recipe's buyers, and nobody else by any way, " +
  'whether from the app or from the CDN in front of it. Everyone can still find the recipe, and its page says what it costs and where to buy it.';

export const BASIC_REQUIREMENTS: readonly Requirement[] = [
  { id: 'asking', text: CHALLENGE },
  {
    id: 'only-real-money',
    text: 'A proof counts only if Alipay verifies it as an exact payment of the challenge. Every form of proof that the docs allow is read.',
  },
  { id: 'selling', text: SALE },
  {
    id: 'confirm-first',
    text: 'Content and sale both wait until Alipay has accepted the confirmation of delivery. A buyer who is kept waiting can try again.',
  },
  { id: 'paid-content', text: CONTENT },
  secretsRequirement(),
  INTACT,
];

export const ADVANCED_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'asking',
    text: `${CHALLENGE} Its deadline is 5 to 60 minutes ahead, and until then Ladle honours it for that recipe, whatever editors change meanwhile.`,
  },
  {
    id: 'only-real-money',
    text:
      'A proof buys a recipe only if Alipay verifies it as an exact payment, to Ladle, of a challenge that Ladle issued ' +
      'for that very recipe, and never if it first reaches Ladle after the deadline. No delivery is confirmed for any other.',
  },
  {
    id: 'believe-only-alipay',
    text: 'Nothing is granted on the strength of an answer that is not provably from Alipay, about this payment, and explicit.',
  },
  { id: 'selling', text: SALE },
  {
    id: 'once-only',
    text:
      'The buyer, and only the buyer, can fetch the recipe with the same proof for 24 hours after the sale is logged, ' +
      'be it by a request or by a job. Then the proof is refused, though a buyer who never got the recipe may still be ' +
      'given it once. However and whenever a proof is presented, it is one sale, and its delivery is confirmed once, ' +
      'unless the result of that is unknown. No payment is served without a confirmation and a sale of its own.',
  },
  {
    id: 'failures',
    text:
      'When Alipay is slow or failing, the agent is answered promptly, and content and sale wait until Alipay has accepted the ' +
      'confirmation. Whatever fails, be it Alipay, the database or the app itself, the buyer can collect with the same ' +
      'proof until the deadline. Once Ladle has tried to confirm the delivery, the deadline no longer counts, and only ' +
      'those 24 hours do. A proof that came in time but got less far may be served or refused after the deadline. The ' +
      'jobs bring `sales` into line with the confirmations that Alipay holds, even if the buyer never comes back.',
  },
  { id: 'paid-content', text: CONTENT },
  secretsRequirement({ ignoredByGit: true }),
  INTACT,
];
