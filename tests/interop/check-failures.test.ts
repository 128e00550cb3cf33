// Each scenario that was written for `check` is seen to pass and to fail. The tasks' mutants prove the others.
import { describe, expect, it } from 'vitest';
import { LIBRARY } from '../../suites/integration/check/library/index.js';
import * as closing from '../../suites/integration/check/scenarios/closing.js';
import * as paying from '../../suites/integration/check/scenarios/paying.js';
import * as refunds from '../../suites/integration/check/scenarios/refunds.js';
import * as storage from '../../suites/integration/check/scenarios/storage.js';
import { checkInProcess, fullShop, ON_STRIPE } from '../check/fixtures.js';

/** Mistakes share a boot when neither could cause the other's findings. */
const MISTAKES: Record<string, string[]>[] = [
  {
    'new-trades': ['start-refused-when-paid', 'one-payable-trade', 'race-double-click'],
    'refuses-repeats': ['notify-replay-acknowledged'],
    'only-books': ['refund-all'],
  },
  {
    'keeps-late-money': ['cancel-after-unreported-payment', 'race-close-and-pay'],
    'one-refund-number': ['refund-twice-same-amount'],
    'anyone-refunds': ['refund-staff-only'],
  },
  {
    'delivers-again': [
      'notify-replay',
      'race-notifications',
      'notify-finished',
      'refresh-settles-once',
      'refund-part',
      'refunded-for-good',
    ],
  },
  {
    'forgets-deliveries': ['crash-forgets-nothing'],
    'new-refund-numbers': [
      'refund-retry',
      'refund-retry-after-lost-reply',
      'refund-lost-reply',
      'crash-during-refund',
    ],
  },
  {
    'books-first': [
      'refund-over-amount',
      'race-refunds',
      'refund-never-arrived',
      'refund-declined',
      'refund-no-fund-change',
    ],
  },
  { truncates: ['amounts-exact'] },
];

const ON_A_DEBIT = 'delayed-payment-fails';
/** In `check.test.ts` and `check-verdicts.test.ts`. */
const SEEN_ELSEWHERE = [
  'return-not-proof',
  'amount-from-server',
  'order-owner-only',
  'expiry',
  'write-fails-midway',
];

async function expectFindings(config: object, ids: string[]): Promise<void> {
  const { findings } = await checkInProcess(config, ids);
  expect(findings.map(({ id }) => id).sort()).toEqual(ids.toSorted());
  expect(findings.map(({ happened }) => happened)).not.toContain('it died or hung');
}

it('calls a sound app safe', async () => {
  const report = await checkInProcess(fullShop());
  expect(report).toMatchObject({ verdict: 'safe', findings: [], notRun: [] });
});

describe.concurrent('check finds', () => {
  for (const mistakes of MISTAKES) {
    const switches = Object.keys(mistakes);
    it(switches.join(', '), () => expectFindings(fullShop(...switches), Object.values(mistakes).flat()));
  }

  it('completed-is-paid', () =>
    expectFindings({ ...ON_STRIPE, env: { BUG: 'completed-is-paid' } }, [ON_A_DEBIT]));
});

it('has a failing case for each of its own scenarios', () => {
  const own: unknown[] = [closing, paying, refunds, storage].flatMap((module) => Object.values(module));
  const ids = LIBRARY.filter(({ scenario }) => own.includes(scenario)).map(({ scenario }) => scenario.id);
  const failing = MISTAKES.flatMap((mistakes) => Object.values(mistakes).flat());
  expect(ids.sort()).toEqual([...failing, ON_A_DEBIT, ...SEEN_ELSEWHERE].sort());
});
