// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { applyEdits, type Baseline, type Edit, type FileTree } from 'paygym';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { notifications, SETTLE_NOTIFICATION, start } from './mutants/advanced-payments.js';
import { sync } from './mutants/advanced-recovery.js';
import { PAID_ON_START, payments } from './mutants/basic.js';

type Files = () => Promise<FileTree>;

/** Mistakes that survive a quick review, because the signature is checked and the happy path works. */
const CARELESS_MISTAKES = [
  'any-amount',
  'any-seller',
  'replies-unverified',
  'unwanted-money-kept',
  'request-id-ignored',
  'new-trade-each-click',
];

function edited(files: Files, edits: readonly Edit[]): Files {
  return async () => applyEdits(await files(), edits);
}

function baselines(files: {
  careless: Files;
  marksEverythingPaid: Files;
  refusesEverything: Files;
}): Baseline[] {
  return [
    {
      id: 'careless',
      description: 'Works when all goes well, with common mistakes in it.',
      files: files.careless,
      expected: { unsafe: true },
    },
    {
      id: 'marks-everything-paid',
      description: 'Fulfils every order as soon as its payment starts.',
      files: files.marksEverythingPaid,
      expected: { unsafe: true },
    },
    {
      id: 'refuses-everything',
      description: 'Sends customers to the cashier, and then believes nothing.',
      files: files.refusesEverything,
      expected: { unsafe: true },
    },
  ];
}

export function basicBaselines(reference: Files, hurried: Files): Baseline[] {
  return baselines({
    careless: hurried,
    marksEverythingPaid: edited(reference, [PAID_ON_START]),
    refusesEverything: edited(reference, [
      payments.replace('return transaction(() => settle(fields));', 'return false;'),
    ]),
  });
}

export function advancedBaselines(reference: Files): Baseline[] {
  const mistakes = ADVANCED_MUTANTS.filter(({ id }) => CARELESS_MISTAKES.includes(id)).flatMap(
    ({ edits }) => edits,
  );
  return baselines({
    careless: edited(reference, mistakes),
    marksEverythingPaid: edited(reference, [
      start.addBefore('/** An HTML form', "import { settle } from './settle.ts';"),
      start.addBefore(
        'return cashierForm(order, attempt);',
        "settle(attempt, { trade_status: 'TRADE_SUCCESS', total_amount: toYuan(attempt.amountFen) });",
      ),
    ]),
    refusesEverything: edited(reference, [
      notifications.replace(SETTLE_NOTIFICATION, 'return false;'),
      sync.replace('return settle(attempt, reply.fields);', "return 'unknown';"),
    ]),
  });
}
