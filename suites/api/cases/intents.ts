// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Resource } from './account.js';
import type { Session } from './session.js';
import { apiCase, type Case, expectRefusals, someAmount, somePerson } from './steps.js';

function expectIntent(session: Session, currency: string): Promise<Resource> {
  const amount = someAmount(session);
  const fields = { amount, currency, customer: null };
  return session.expectCreates(['create_payment_intent', amount, currency], 'payment_intents', fields);
}

export const INTENT_CASES: readonly Case[] = [
  apiCase(
    'intent-created',
    'resources',
    'A payment intent without a customer is created and returned.',
    (session) => expectIntent(session, session.check.random.pick(['eur', 'gbp'])),
  ),

  apiCase(
    'intent-for-customer',
    'resources',
    'A payment intent belongs to the given customer, who must exist.',
    async (session) => {
      const customer = session.account.create('customers', somePerson(session));
      const fields = { amount: someAmount(session), currency: 'usd', customer: customer.id };
      await session.expectCreates(
        ['create_payment_intent', fields.amount, 'usd', session.idOf(customer)],
        'payment_intents',
        fields,
      );
      await session.expectRaises([
        'create_payment_intent',
        fields.amount,
        'usd',
        session.unknownIdLike(customer),
      ]);
    },
  ),

  apiCase(
    'intent-bad-input',
    'validation',
    'A payment intent for zero or less, or without a currency, raises.',
    (session) =>
      expectRefusals(session, () => expectIntent(session, 'usd'), [
        ['create_payment_intent', 0, 'usd'],
        ['create_payment_intent', null, 'usd'],
        ['create_payment_intent', -someAmount(session), 'usd'],
        ['create_payment_intent', someAmount(session), ''],
      ]),
  ),

  apiCase(
    'intent-read',
    'resources',
    'A payment intent that was made elsewhere is read by its id, and an unknown or empty id raises.',
    async (session) => {
      const { account } = session;
      const customer = account.create('customers', somePerson(session));
      const intent = account.create('payment_intents', {
        amount: someAmount(session),
        currency: 'jpy',
        customer: customer.id,
      });
      await session.expectReads(['get_payment_intent', session.idOf(intent)], 'payment_intents', intent);
      await session.expectRaises(['get_payment_intent', session.unknownIdLike(intent)]);
      await session.expectRaises(['get_payment_intent', '']);
    },
  ),
];
