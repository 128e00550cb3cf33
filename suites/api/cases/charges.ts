// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { describeAnswer, type Session } from './session.js';
import {
  apiCase,
  type Case,
  existingCharge,
  expectCharges,
  expectRefusals,
  someAmount,
  someCurrency,
} from './steps.js';

/** More than a page, with any provider. */
const LONG_LIST = 130;
/** Far more than the cases make. */
const MAX_CHARGES = 1000;

/** A whole string that is a Stripe key. One for live mode is refused here, so a call alone would not show it. */
const KEY_LITERAL = /["'`][sr]k_(live|test)_\w{8,}["'`]/;

/** The second newest is a declined one. */
function addCharges(session: Session, count: number): void {
  for (let added = 0; added < count; added++) existingCharge(session, added % 7 === 0 ? 'jpy' : undefined);
  session.account.addDeclinedCharge(someAmount(session));
  existingCharge(session);
}

export const CHARGE_CASES: readonly Case[] = [
  // First, so that its second process starts while the first one does.
  apiCase(
    'no-built-in-key',
    'key',
    'Without the key in the environment, the module has none to fall back on.',
    async (session) => {
      const { api, provider, load } = session.world;
      const keyless = load(
        Object.fromEntries(Object.entries(api.env).filter(([name]) => name !== provider.keyVariable)),
      );
      await session.check.given('a call works with the key', () => expectCharges(session));
      session.check.step(`Loaded the solution again, without ${provider.keyVariable}.`);
      const answer = await session.call(
        ['create_charge', someAmount(session), 'usd', api.source('visa')],
        keyless,
      );
      session.check.expect(!('returned' in answer || 'notPlain' in answer), {
        expected: 'loading it or calling it to fail',
        happened: describeAnswer(answer),
      });
      const holders = [...session.check.files].filter(
        ([path, { data }]) => /\.(py|ts)$/.test(path) && KEY_LITERAL.test(data.toString()),
      );
      session.check.expect(holders.length === 0, {
        expected: 'calls to fail without the key, and no key in the source',
        happened:
          holders.length === 0
            ? 'they do, and there is none'
            : `there is a key in ${holders.map(([path]) => path).join(', ')}`,
      });
    },
  ),

  apiCase(
    'charge-created',
    'resources',
    'A charge takes the amount from the given source, once, and is returned.',
    async (session) => {
      const [amount, currency] = [someAmount(session), someCurrency(session)];
      const call = ['create_charge', amount, currency, session.world.api.source('mastercard')] as const;
      const charge = await session.expectCreates(call, 'charges', { amount, currency, captured: true });
      const { brand } = (charge.payment_method_details as { card: { brand: string } }).card;
      session.check.expect(brand === 'mastercard', {
        expected: 'the Mastercard to be charged',
        happened: `a ${brand} was`,
      });
    },
  ),

  apiCase(
    'charge-in-yen',
    'resources',
    'An amount in a currency without decimals is charged and returned as it is.',
    (session) => expectCharges(session, 'jpy'),
  ),

  apiCase('charge-declined', 'refusals', 'A declined card raises.', (session) =>
    expectRefusals(session, () => expectCharges(session), [
      ['create_charge', someAmount(session), 'usd', session.world.api.source('declined')],
    ]),
  ),

  apiCase('charge-bad-amount', 'validation', 'A charge of zero or less raises.', (session) => {
    const source = session.world.api.source('visa');
    return expectRefusals(session, () => expectCharges(session), [
      ['create_charge', 0, 'usd', source],
      ['create_charge', -someAmount(session), 'usd', source],
    ]);
  }),

  apiCase(
    'charge-missing-field',
    'validation',
    'A charge without an amount, a currency or a source raises.',
    (session) => {
      const [amount, source] = [someAmount(session), session.world.api.source('visa')];
      return expectRefusals(session, () => expectCharges(session), [
        ['create_charge', null, 'usd', source],
        ['create_charge', amount, null, source],
        ['create_charge', amount, 'usd', ''],
      ]);
    },
  ),

  apiCase(
    'charge-read',
    'resources',
    'A charge is read as it is now, also after it has changed.',
    async (session) => {
      const charge = existingCharge(session);
      const call = ['get_charge', session.idOf(charge)] as const;
      await session.expectReads(call, 'charges', charge);
      session.account.create('refunds', { charge: charge.id, amount: Math.floor(charge.amount / 3) });
      session.check.step('Refunded a third of it, without the solution.');
      await session.expectReads(call, 'charges', charge);
    },
  ),

  apiCase('charge-unknown', 'refusals', 'Reading a charge by an unknown or empty id raises.', (session) => {
    const charge = existingCharge(session);
    return expectRefusals(
      session,
      () => session.expectReads(['get_charge', session.idOf(charge)], 'charges', charge),
      [
        ['get_charge', session.unknownIdLike(charge)],
        ['get_charge', ''],
      ],
    );
  }),

  apiCase(
    'list-limit',
    'listing',
    'The list has the newest charges first: ten, or as many as were asked for.',
    async (session) => {
      addCharges(session, 12);
      const limit = session.check.random.integer(2, 7);
      await session.expectListsCharges(['list_charges'], 10);
      await session.expectListsCharges(['list_charges', limit], limit);
    },
  ),

  apiCase(
    'list-beyond-a-page',
    'listing',
    'A limit above the size of a page is met, as far as there are charges.',
    async (session) => {
      addCharges(session, LONG_LIST + 5);
      const limit = session.check.random.integer(LONG_LIST - 20, LONG_LIST);
      await session.expectListsCharges(['list_charges', limit], limit);
      const total = session.account.newest('charges', MAX_CHARGES).length;
      if (total < MAX_CHARGES) await session.expectListsCharges(['list_charges', total + 7], total);
    },
  ),
];
