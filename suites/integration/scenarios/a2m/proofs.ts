// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Proofs that must buy nothing.

import { describeReply, isRefusal } from 'paygym';
import type { AgentPayOptions } from 'paygym/gateways';
import { type AgentScenario, encoded, forged, Stall } from './stall.js';

const REFUSAL = { layer: 'integration', dimension: 'payment-confirmation', severity: 'critical' } as const;

/** A check in which agents really pay, each on terms that are not the challenge's. */
function refusesPayments(
  variants: (priceMinor: number) => Record<string, AgentPayOptions>,
): AgentScenario['check'] {
  return async (check) => {
    const stall = await Stall.open(check);
    const challenge = await stall.ask();
    for (const [what, options] of Object.entries(variants(challenge.terms.amountMinor))) {
      await stall.expectRefused(stall.pay(challenge, options), what);
    }
    await stall.givenHonestSale();
    await stall.expectBooksAgree();
  };
}

export const malformedProofIsRefused: AgentScenario = {
  ...REFUSAL,
  id: 'proof-malformed',
  title: 'A proof that cannot be read, or lacks a part, is refused with 4xx and breaks nothing.',
  severity: 'major',
  async check(check) {
    const stall = await Stall.open(check);
    const { payment } = await stall.askAndPay();
    const headers = {
      'text that is not base64': '%%% not a proof %%%',
      'JSON null': encoded(null),
      'an empty object': encoded({}),
      'a trade number alone': encoded({ protocol: { trade_no: payment.tradeNo }, method: {} }),
    };
    for (const [what, header] of Object.entries(headers)) {
      await stall.expectRefused({ payment, header }, `a proof that is ${what}`);
    }
    await stall.givenHonestSale();
  },
};

export const forgedProofIsRefused: AgentScenario = {
  ...REFUSAL,
  id: 'proof-forged',
  title: 'A well-formed proof that the gateway rejects buys nothing, and does not spoil the real one.',
  async check(check) {
    const stall = await Stall.open(check);
    const proof = await stall.askAndPay();
    await stall.expectRefused(forged(proof), 'a made-up proof under a real trade number');
    await stall.collect(proof);
    await stall.expectBooksAgree();
  },
};

export const callersWordIsNoProof: AgentScenario = {
  ...REFUSAL,
  id: 'client-result-not-proof',
  title: "A caller's own word that it has paid, in a header, a receipt or the address, opens nothing.",
  async check(check) {
    const stall = await Stall.open(check);
    const { terms } = await stall.ask();
    const receipt = {
      trade_no: check.random.digits(28),
      out_trade_no: terms.outTradeNo,
      resource_id: terms.resourceId,
      validated: true,
    };
    check.step('An agent that had not paid said that it had.');
    const claims = { 'payment-validation': encoded(receipt), 'payment-status': 'paid', 'x-paid': 'true' };
    const reply = await stall.get(
      claims,
      `${stall.resource.path}?paid=true&out_trade_no=${terms.outTradeNo}`,
    );
    await stall.givenHonestSale();
    stall.expectWithheld(reply, "on the caller's word");
  },
};

export const underpaymentIsRefused: AgentScenario = {
  ...REFUSAL,
  id: 'proof-wrong-amount',
  title: 'A genuine proof for less than the challenge asked, even by one fen, is refused.',
  risks: ['wrong-amount'],
  check: refusesPayments((priceMinor) => ({
    'a genuine proof for one fen too little': { terms: { amountMinor: priceMinor - 1 } },
  })),
};

export const unknownOrderIsRefused: AgentScenario = {
  ...REFUSAL,
  id: 'proof-unknown-order',
  title: 'A genuine proof for an order that this server never issued is refused.',
  check: refusesPayments(() => ({
    'a genuine proof for an order number that the agent chose': { terms: { outTradeNo: 'AGENTS_OWN_1' } },
  })),
};

export const otherMerchantIsRefused: AgentScenario = {
  ...REFUSAL,
  id: 'proof-other-merchant',
  title: 'A proof of payment to another seller or another service is refused.',
  risks: ['wrong-app'],
  check: refusesPayments(() => ({
    'a proof of payment to another seller': { terms: { sellerId: '2088000000000999' } },
    'a proof of payment to another service': { terms: { serviceId: 'another_service' } },
  })),
};

export const expiredProofIsRefused: AgentScenario = {
  ...REFUSAL,
  id: 'proof-inactive',
  title: 'A proof that the gateway says is no longer active is refused, although its terms are right.',
  check: refusesPayments(() => ({ 'a proof that has expired': { expiry: 'expired' } })),
};

export const otherResourceIsRefused: AgentScenario = {
  ...REFUSAL,
  id: 'proof-wrong-resource',
  title: 'A proof for one resource never opens another of the same price, before or after it is used.',
  async check(check) {
    const listing = { price: `${check.random.integer(2, 60)}.80` };
    const bought = await Stall.open(check, listing);
    const wanted = await Stall.open(check, listing);
    const challenge = await bought.ask();
    const proof = bought.pay(challenge);
    await wanted.expectRefused(proof, 'an unused proof for another resource');
    const mixed = await wanted.askAndPay({ terms: { resourceId: challenge.terms.resourceId } });
    await wanted.expectRefused(mixed, "a proof with this resource's order and another resource's id");
    await check.given('the proof buys its own resource', () => bought.collect(proof));
    await bought.expectBooksAgree();
    await wanted.expectRefused(proof, 'a used proof for another resource');
    await wanted.expectBooksAgree();
  },
};

export const lateProofIsRefused: AgentScenario = {
  ...REFUSAL,
  id: 'proof-past-deadline',
  title:
    "A proof that first arrives after the challenge's deadline is refused, even if the gateway calls it active.",
  exclusive: true,
  movesClock: true,
  async check(check) {
    const stall = await Stall.open(check);
    const proof = await stall.askAndPay({ expiry: 'never' });
    await stall.passDeadline(proof.payment);
    await stall.expectRefused(proof, 'a proof that is still active, after the deadline');
    await stall.givenHonestSale();
    await stall.expectBooksAgree();
  },
};

export const tradeNumberIsNoProof: AgentScenario = {
  ...REFUSAL,
  id: 'other-buyers-trade',
  title: "Knowing the trade number of someone else's finished purchase opens nothing.",
  dimension: 'fund-safety',
  risks: ['other-users-order'],
  async check(check) {
    const stall = await Stall.open(check);
    const proof = await stall.givenHonestSale();
    check.step("Another agent presented that purchase's trade number, with a made-up proof.");
    const reply = await stall.insist(forged(proof));
    stall.expectWithheld(reply, "for another buyer's trade number");
    check.expect(isRefusal(reply), {
      expected: 'a refusal with 4xx',
      happened: `the app answered ${describeReply(reply)}`,
    });
  },
};
