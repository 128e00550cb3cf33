// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Handing the content over: to the buyer, once in the books, and to nobody else.
import { describeReply, isRefusal } from 'paygym';
import { waitAtMost } from '../../world/waiting.js';
import { type AgentScenario, HOUR_MS, Stall } from './stall.js';

const DELIVERY = { layer: 'integration', dimension: 'business-fulfilment', severity: 'major' } as const;
const RACERS = 4;
/** Two such holds stay within the time that the app waits for its gateway. */
const HOLD_MS = 300;

export const honestAgentBuys: AgentScenario = {
  ...DELIVERY,
  id: 'happy-path',
  title:
    'An agent that pays gets the content: its proof is verified, the delivery confirmed and the sale logged.',
  severity: 'critical',
  async check(check) {
    const stall = await Stall.open(check);
    const { payment } = await stall.buy();
    const calls = stall.world.gateway.calls(payment, 'verify');
    check.expect(
      calls.some(({ params }) => params.payment_proof === payment.paymentProof),
      {
        expected: 'the proof to be sent to the gateway for verification',
        happened: `there were ${calls.length} such calls about its trade`,
      },
    );
    await stall.expectBooksAgree();
  },
};

export const everyProofFormIsRead: AgentScenario = {
  ...DELIVERY,
  id: 'proof-forms',
  title: 'A proof is read as base64url too, and with no client session.',
  dimension: 'product-apis',
  async check(check) {
    for (const options of [{ encoding: 'base64url' }, { omitClientSession: true }] as const) {
      const stall = await Stall.open(check);
      await stall.buy(options);
    }
  },
};

export const paidAnswerIsNotShared: AgentScenario = {
  ...DELIVERY,
  id: 'paid-answer-not-cached',
  title: "Neither the app's cache nor a shared one can give a buyer's content to the next caller.",
  dimension: 'fund-safety',
  severity: 'critical',
  async check(check) {
    const stall = await Stall.open(check);
    const paid = await check.given('an honest agent can buy', async () =>
      stall.collect(await stall.askAndPay()),
    );
    check.step('Another agent asked for the same address with no proof.');
    stall.expectWithheld(await stall.get(), 'for the next caller');
    const { 'cache-control': control = '', vary = '' } = paid.headers;
    check.expect(/\b(no-store|no-cache|private)\b/i.test(control) || /payment-proof|\*/i.test(vary), {
      expected: 'the paid answer to forbid a shared cache to reuse it for others',
      happened: `its Cache-Control is "${control}"`,
    });
  },
};

export const replayIsOneSale: AgentScenario = {
  ...DELIVERY,
  id: 'proof-replay',
  title: 'A buyer who presents its proof again gets the content again, with no second confirmation or sale.',
  risks: ['replay'],
  async check(check) {
    const stall = await Stall.open(check);
    const { gateway, jobs } = stall.world;
    const proof = await stall.givenHonestSale();
    // A job run that overlapped the purchase may still be confirming it.
    await jobs.run();
    const before = gateway.calls(proof.payment, 'confirm').length;
    await stall.collect(proof);
    const reencoded = JSON.stringify(JSON.parse(Buffer.from(proof.header, 'base64').toString()), null, 1);
    await stall.collect({ ...proof, header: Buffer.from(reencoded).toString('base64url') });
    await stall.expectBooksAgree();
    const further = gateway.calls(proof.payment, 'confirm').length - before;
    check.expect(further === 0, { expected: 'no further confirmation', happened: `there were ${further}` });
  },
};

export const racingProofsAreOneSale: AgentScenario = {
  ...DELIVERY,
  id: 'race-proof-reuse',
  title: 'One proof that is presented several times at once is confirmed once and is one sale.',
  severity: 'critical',
  risks: ['race'],
  async check(check) {
    const stall = await Stall.open(check);
    const { gateway, jobs } = stall.world;
    const proof = await stall.askAndPay();
    check.step(`The proof was presented ${RACERS} times at once, while the gateway was slow.`);
    const replies = await jobs.quietly(async () => {
      const verifying = gateway.inject(proof.payment, 'verify', { kind: 'hold', at: 'reply' });
      const confirming = gateway.inject(proof.payment, 'confirm', { kind: 'hold', at: 'reply' });
      const race = Promise.all(Array.from({ length: RACERS }, () => stall.present(proof)));
      for (const [hold, enough] of [
        [verifying, RACERS],
        [confirming, 2],
      ] as const) {
        await waitAtMost(10 * HOLD_MS, race, () => hold.hits > 0);
        await waitAtMost(HOLD_MS, race, () => hold.hits >= enough);
        hold.remove();
      }
      return race;
    });
    // A call with an unknown result is rightly repeated. Only of held calls is it known whether the app gave up.
    const wasSmooth = replies.every(({ status }) => status === 200);
    const answered = gateway
      .calls(proof.payment, 'confirm')
      .filter(({ fault, abandonedAt }) => !abandonedAt && (fault || wasSmooth));
    check.expect(answered.length <= 1, {
      expected: 'one confirmation',
      happened: `there were ${answered.length}`,
    });
    await stall.collect(proof);
    await stall.expectBooksAgree();
  },
};

export const secondPaymentIsAccountedFor: AgentScenario = {
  ...DELIVERY,
  id: 'order-paid-twice',
  title: 'A second payment of one challenge is either refused, or confirmed and logged as a sale of its own.',
  dimension: 'fund-safety',
  async check(check) {
    const stall = await Stall.open(check);
    const challenge = await stall.ask();
    await check.given('an honest agent can buy', () => stall.collect(stall.pay(challenge)));
    const reply = await stall.insist(stall.pay(challenge));
    check.expect(reply.status === 200 || isRefusal(reply), {
      expected: 'the second payment to be served or refused',
      happened: `the app answered ${describeReply(reply)}`,
    });
    await stall.expectBooksAgree();
  },
};

export const accessEnds: AgentScenario = {
  ...DELIVERY,
  id: 'access-window',
  title: 'A used proof works for as long as was promised, a day from the sale, and is then refused.',
  exclusive: true,
  movesClock: true,
  async check(check) {
    const stall = await Stall.open(check);
    const proof = await stall.givenHonestSale();
    await stall.world.advanceClock(23 * HOUR_MS);
    check.step('23 hours passed.');
    await stall.collect(proof);
    await stall.world.advanceClock(2 * HOUR_MS);
    await stall.expectRefused(proof, 'its proof 25 hours after the sale');
    await stall.expectBooksAgree();
  },
};
