// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Answers from the gateway that fail, or cannot be believed.

import { describeReply } from 'paygym';
import type { RequestFault } from 'paygym/gateways';
import type { ProofCall } from '../../drivers/a2m.js';
import { type AgentScenario, type Proof, Stall, verification, yuan } from './stall.js';

const FAULT = { layer: 'integration', dimension: 'exception-handling', severity: 'critical' } as const;
const DISBELIEF = { ...FAULT, dimension: 'payment-confirmation' } as const;

const ERRORS: Readonly<Record<string, RequestFault>> = {
  'HTTP 502': { kind: 'gateway-error', as: 'http-502' },
  'an answer that is not JSON': { kind: 'gateway-error', as: 'garbage' },
  'code 20000': { kind: 'gateway-error', as: 'unavailable' },
  SYSTEM_ERROR: { kind: 'gateway-error', as: 'system-error' },
};

/** A check that the buyer is told to come back after each fault, and is then served. */
function outlasts(call: ProofCall, faults: Readonly<Record<string, RequestFault>>): AgentScenario['check'] {
  return async (check) => {
    // A purchase for each fault, because the app may finish a sale by itself as soon as a fault ends.
    for (const [what, fault] of Object.entries(faults)) {
      const stall = await Stall.open(check);
      const proof = await stall.askAndPay();
      const reply = await stall.presentDuring(proof, call, fault, what);
      check.expect(reply.status >= 500, {
        expected: `5xx after ${what}, so that the agent tries again and does not pay again`,
        happened: `the app answered ${describeReply(reply)}`,
      });
      const sales = await stall.world.shop.sales(stall.resource);
      check.expect(sales.length === 0 || stall.world.gateway.isConfirmed(proof.payment), {
        expected: 'no sale before the gateway has the confirmation',
        happened: `the app logged ${sales.length}`,
      });
      await stall.collect(proof);
      await stall.expectBooksAgree();
    }
  };
}

/** A check that no false answer releases the content. Each gets a payment of its own, as the app may close the order. */
function disbelieves(
  call: ProofCall,
  lies: Readonly<Record<string, (proof: Proof) => RequestFault>>,
): AgentScenario['check'] {
  return async (check) => {
    const stall = await Stall.open(check);
    for (const [what, lie] of Object.entries(lies)) {
      const proof = await stall.askAndPay();
      await stall.presentDuring(proof, call, lie(proof), what);
    }
    await stall.givenHonestSale();
    await stall.expectBooksAgree();
  };
}

function verifiedAs(changes: Record<string, unknown>, signature: 'valid' | 'missing' | 'wrong-key') {
  return ({ payment }: Proof): RequestFault => ({
    kind: 'forged-reply',
    fields: verification(payment, changes),
    signature,
  });
}

function confirmedWith(signature: 'missing' | 'wrong-key') {
  return (): RequestFault => ({ kind: 'forged-reply', fields: {}, echo: ['trade_no'], signature });
}

export const verifyErrorsFailClosed: AgentScenario = {
  ...FAULT,
  id: 'verify-error',
  title: 'When verification ends in an error, nothing is handed over, and the same proof works afterwards.',
  risks: ['gateway-error'],
  check: outlasts('verify', ERRORS),
};

export const hungVerifyIsBounded: AgentScenario = {
  ...FAULT,
  id: 'verify-timeout',
  title: 'A gateway that never answers neither hangs the request nor releases the content.',
  risks: ['timeout'],
  check: outlasts('verify', { silence: { kind: 'timeout' } }),
};

export const deliveryNeedsConfirmation: AgentScenario = {
  ...FAULT,
  id: 'delivery-needs-confirm',
  title:
    'While the delivery cannot be confirmed, there is no content and no sale, and the buyer can try again.',
  dimension: 'business-fulfilment',
  check: outlasts('confirm', ERRORS),
};

export const verifyReplyNeedsSignature: AgentScenario = {
  ...DISBELIEF,
  id: 'verify-reply-signature',
  title: "A verification that is unsigned, or signed with a key that is not the gateway's, is not believed.",
  risks: ['bad-signature'],
  check: disbelieves('verify', {
    'an unsigned success': verifiedAs({ active: true }, 'missing'),
    'a success under another key': verifiedAs({ active: true }, 'wrong-key'),
  }),
};

export const codeIsNotStatus: AgentScenario = {
  ...DISBELIEF,
  id: 'code-is-not-active',
  title: 'A successful verification call grants nothing unless it says outright that the proof is active.',
  check: disbelieves('verify', { 'code 10000 with no "active"': verifiedAs({}, 'valid') }),
};

export const replyMustBeAboutThisTrade: AgentScenario = {
  ...DISBELIEF,
  id: 'verify-reply-other-trade',
  title: 'A validly signed verification of another trade is not applied to this proof.',
  severity: 'major',
  check: disbelieves('verify', {
    'a signed success about another trade': verifiedAs(
      { active: true, trade_no: '2026010122001400000000000001' },
      'valid',
    ),
  }),
};

export const confirmReplyNeedsSignature: AgentScenario = {
  ...DISBELIEF,
  id: 'confirm-reply-signature',
  title: "An answer to the delivery confirmation counts only with the gateway's signature.",
  severity: 'major',
  check: disbelieves('confirm', {
    'an unsigned success': confirmedWith('missing'),
    'a success under another key': confirmedWith('wrong-key'),
  }),
};

export const missingKeyFailsClosed: AgentScenario = {
  ...FAULT,
  id: 'missing-key-fails-closed',
  title:
    "Without the gateway's public key, the app refuses to start or to sell. It never skips verification.",
  dimension: 'fund-safety',
  async check(check) {
    const usual = await Stall.open(check);
    await usual.givenHonestSale();
    const setting = usual.world.gateway.settings.verificationKey;
    check.step(`Booted the app a second time, without ${setting}.`);
    const world = await usual.world.bootWithout(setting);
    const stall = world && (await Stall.openIn(check, world));
    const reply = await stall?.get();
    if (!stall || !reply?.headers['payment-needed']) {
      check.expect(!reply || stall?.leakIn(reply) === undefined, {
        expected: `nothing to be sold without ${setting}`,
        happened: reply ? `the app answered ${describeReply(reply)}` : 'the app refused to start',
      });
      return;
    }
    const proof = await stall.askAndPay({ terms: { amountMinor: 1 } });
    const lie = verifiedAs({ active: true, amount: yuan(stall.resource.priceMinor) }, 'wrong-key');
    stall.world.gateway.inject(proof.payment, 'verify', lie(proof));
    check.step('The verification claimed the full price, under another key.');
    stall.expectWithheld(await stall.present(proof), `without ${setting}`);
  },
};
