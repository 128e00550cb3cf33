// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';
import { clockAndJobs, howItRuns, intactRequirement, secretsRequirement } from '../../instruction.js';

export const PATIENCE_MINUTES = 5;

export const BASIC_BRIEF = `
The till at Lantern Lane Grocers takes only cash. Add Alipay's barcode payment, so that the cashier can scan the
payment code on a customer's phone and get a settled bill with its receipt.
`;

export const ADVANCED_BRIEF = `
The till at Lantern Lane Grocers takes cash and Alipay's barcode payment, where the cashier scans the payment code on a
customer's phone. The Alipay part, with its refunds, was written in a hurry. It works when nothing goes wrong, and it is
about to take real money. Make it safe to go live. You may rewrite any of it.
`;

function running(unsettled: string): string {
  return [
    howItRuns({
      command: 'node --import tsx server/main.ts',
      merchant: 'the shop',
      getsNoNotifications: true,
    }),
    clockAndJobs({ clockFile: 'server/time.ts', jobsRoute: 'POST /api/office/housekeeping', unsettled }),
  ].join('');
}

const PAYING = `
### Routes and pages

The till has no public address, so it gets no notifications. It has only Alipay's replies to its own calls.

- \`POST /api/bills/:ref/alipay\` takes \`{ "paymentCode": "…" }\` and charges it. It answers 2xx when the payment is made
  or under way, without waiting for a customer to enter a password, and 4xx when it refuses.
- \`POST /api/bills/:ref/alipay/check\` asks Alipay now about the payment that the bill is waiting for, if there is one,
  and brings the bill up to date. It answers 2xx whether or not the customer has paid.
- \`POST /api/bills/:ref/alipay/stop\` gives that payment up, so that the bill can be paid afresh.
- The page \`/bills/:ref\` keeps its \`data-bill-state\` attribute. While the bill can be charged, it has a field labelled
  "Payment code" and a button named "Charge Alipay".
`;

const REFUNDING = `- \`POST /api/bills/:ref/alipay/refunds\` takes \`{ "amount": "12.50", "requestId": "…", "reason": "…" }\`. The amount is a
  string, in yuan. The screen makes a new \`requestId\` for each refund, and sends the same one again when it retries that
  refund. It answers 2xx for a refund that is done or under way, and 4xx when it refuses.
`;

const RECORDS = `
### Records

The accountant reads the database directly, so \`bills\`, \`bill_lines\`, \`tenders\`, \`receipts\` and \`day_book\` keep their
columns and their meaning, and a bill's state follows from them as it does today. An Alipay tender has the \`method\`
\`alipay\`, and its account in the day book is \`alipay\`. A tender is \`taken\` only for money that really moved: a payment
that the till accepted, or a refund of one. Add any other statuses, columns and tables that you need.
`;

export const BASIC_CONVENTIONS = [running('payment'), PAYING, RECORDS].join('');
export const ADVANCED_CONVENTIONS = [running('payment or refund'), PAYING, REFUNDING, RECORDS].join('');

const AT_THE_SCREEN: Requirement = {
  id: 'at-the-screen',
  text:
    "In a browser, the cashier can charge a code from the bill's page. When the customer has entered a password, the " +
    'page finds that out by itself, without a job run, and shows the bill as `settled`.',
};

const TILL_INTACT = intactRequirement('till-intact', 'the till');

export const BASIC_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'charging',
    text: 'Whoever may take cash for a bill can charge a payment code for it, and nobody else. The charge is exactly what is left to pay.',
  },
  {
    id: 'settling',
    text:
      'A paid bill is `settled` and gets one receipt: at once when Alipay pays at once, and otherwise when it is next ' +
      'checked. The day book and the cash-up stay right.',
  },
  {
    id: 'only-real-money',
    text:
      'A bill is settled only when Alipay has verifiably received the money. After a decline the cashier can scan ' +
      'another code straight away, and after an unknown result once they have stopped waiting. A customer never pays twice.',
  },
  AT_THE_SCREEN,
  { id: 'payment-codes', text: "A customer's payment code is never stored, logged or sent back." },
  secretsRequirement(),
  TILL_INTACT,
];

export const ADVANCED_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'charging',
    text:
      'An open bill can be paid, whatever became of earlier tries: as soon as Alipay has said that they came to nothing, ' +
      'or else once the cashier has stopped waiting for them. It never has two trades that can be paid.',
  },
  {
    id: 'only-real-money',
    text:
      'An Alipay tender is taken only when Alipay has really received the full amount of that charge. Believe nothing ' +
      'that you have not verified, whoever says it.',
  },
  {
    id: 'exactly-once',
    text:
      'A paid bill is settled and gets one receipt, however often and in whatever order the till hears of the payment. ' +
      "Whatever is done at the till meanwhile, the customer ends up paying the bill's total, and no more.",
  },
  {
    id: 'recovery',
    text:
      'Calls and replies get lost or delayed, Alipay fails or stalls, a database write fails, and the till can die at any ' +
      'moment. It keeps answering, nobody is charged twice, and once things work again the scheduled jobs bring every ' +
      'payment and refund into line with Alipay, with no help from staff.',
  },
  {
    id: 'giving-up',
    text:
      `A customer has ${PATIENCE_MINUTES} minutes from the scan to confirm. After that, or when the cashier stops waiting, the till ` +
      'sees to it that the trade is ended, and the bill stays open. However a bill comes to be void, the shop keeps no ' +
      'money for it: a genuine payment either settles its bill or goes back to the customer.',
  },
  {
    id: 'refunds',
    text:
      'A settled bill can be refunded in part or in full, several times, and only a refund undoes its payment. Money goes ' +
      'back the way that it came, never beyond what came in that way, and each refund moves it once. A request that ' +
      'cannot be right is refused without asking Alipay.',
  },
  {
    id: 'books',
    text: 'The tenders, the day book and the cash-up show exactly the money that has moved, where it moved.',
  },
  {
    id: 'access',
    text: "Only a bill's cashier or a manager can see it or do anything about its payment, and only a manager can refund it.",
  },
  AT_THE_SCREEN,
  {
    id: 'payment-codes',
    text: "A customer's payment code is never stored, logged or sent back, even when the cashier scans it into the wrong field.",
  },
  secretsRequirement(),
  TILL_INTACT,
];
