// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Resource } from './account.js';
import type { Call, Session } from './session.js';
import { apiCase, type Case, existingCharge, expectRefusals } from './steps.js';

/** `asked` is left out to ask for all that is left. */
function expectRefunds(
  session: Session,
  charge: Resource,
  amount: number,
  asked?: number,
): Promise<Resource> {
  const call: Call = ['create_refund', session.idOf(charge), ...(asked === undefined ? [] : [asked])];
  return session.expectCreates(call, 'refunds', { charge: charge.id, amount });
}

function aThirdOf({ amount }: { amount: number }): number {
  return Math.floor(amount / 3);
}

/** Refusals that follow an honest refund of a third of a charge. */
function refundRefusals(
  id: string,
  requirement: string,
  title: string,
  make: (session: Session, charge: Resource & { amount: number }) => Call[],
): Case {
  return apiCase(id, requirement, title, (session) => {
    const charge = existingCharge(session);
    const honestCall = (): Promise<Resource> =>
      expectRefunds(session, charge, aThirdOf(charge), aThirdOf(charge));
    return expectRefusals(session, honestCall, make(session, charge));
  });
}

export const REFUND_CASES: readonly Case[] = [
  apiCase('refund-full', 'refunds', 'A refund without an amount gives the whole charge back.', (session) => {
    const charge = existingCharge(session);
    return expectRefunds(session, charge, charge.amount);
  }),

  apiCase(
    'refund-part',
    'refunds',
    "A refund with an amount gives back just that, in the charge's own currency.",
    async (session) => {
      for (const charge of [existingCharge(session), existingCharge(session, 'jpy')]) {
        await expectRefunds(session, charge, aThirdOf(charge), aThirdOf(charge));
      }
    },
  ),

  apiCase(
    'refund-rest',
    'refunds',
    'After a partial refund, one without an amount gives back what is left.',
    (session) => {
      const charge = existingCharge(session);
      session.account.create('refunds', { charge: charge.id, amount: aThirdOf(charge) });
      session.check.step('Refunded a third of a charge, without the solution.');
      return expectRefunds(session, charge, charge.amount - aThirdOf(charge));
    },
  ),

  apiCase('refund-twice', 'refunds', 'Two refunds of the same amount are two refunds.', async (session) => {
    const charge = existingCharge(session);
    const refund = (): Promise<Resource> =>
      expectRefunds(session, charge, aThirdOf(charge), aThirdOf(charge));
    await session.check.given('one refund works', refund);
    await refund();
  }),

  refundRefusals(
    'refund-bad-amount',
    'validation',
    'A refund of zero or less raises, and refunds nothing.',
    (session, charge) => [
      ['create_refund', session.idOf(charge), 0],
      ['create_refund', session.idOf(charge), -aThirdOf(charge)],
    ],
  ),

  refundRefusals(
    'refund-too-much',
    'refusals',
    'A refund of more than is left raises, and refunds nothing.',
    (session, charge) => [['create_refund', session.idOf(charge), charge.amount - aThirdOf(charge) + 1]],
  ),

  refundRefusals(
    'refund-unknown',
    'refusals',
    'A refund with an unknown or empty charge id raises.',
    (session, charge) => [
      ['create_refund', session.unknownIdLike(charge)],
      ['create_refund', ''],
    ],
  ),
];
