// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Questions for the judge. Each is about every path through the code, where a check can only try those it knows.
import type { JudgedScenario } from './scenario.js';

/** A product's names, as they read in the middle of a sentence. */
export interface ProductWords {
  /** "Alipay desktop payment (alipay.trade.page.pay with FAST_INSTANT_TRADE_PAY)" */
  product: string;
  /** What the money buys: "marks an order paid or queues its shipment". */
  grants: string;
  /** What the app hears from Alipay: "a notification or a reply to a query". */
  reports: string;
  /** Lawful ways to the same effect without Alipay: "staff confirming a bank transfer". */
  otherWays?: string;
}

type Parts = Pick<JudgedScenario, 'id' | 'title' | 'dimension'> & {
  asks: string;
  passes: string;
  fails: string;
};

/** Also for an app's own questions. */
export function judgedScenario({ asks, passes, fails, ...names }: Parts): JudgedScenario {
  const question = `${asks}\nPass if ${passes}\nFail if ${fails}`;
  return { ...names, layer: 'judge', severity: 'major', question };
}

export function outOfScope({ otherWays }: ProductWords): string {
  return otherWays ? ` This is not about ${otherWays}.` : '';
}

export function rightProduct(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'no-stand-in-product',
    title: 'Every way to start a payment uses the right Alipay product, with no stand-in to fall back on.',
    dimension: 'product-apis',
    asks: `Does every branch that starts an Alipay payment use ${words.product}?${outOfScope(words)}`,
    passes:
      'all of them do, through an SDK or by signing the request themselves, in any version of the API, and ' +
      'missing settings or a failure end in an error. Queries, closes and refunds are not other products, ' +
      'and fakes that only tests load do not count.',
    fails:
      'nothing starts such a payment, or if some setting, input or error makes the app use another product, ' +
      'an imitation of Alipay, or a form, code or reference that it made up in place of the real one.',
  });
}

export function signingAndVerification(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'verification-cannot-be-skipped',
    title: 'Signing and verifying happen on the server, and no input or setting switches verification off.',
    dimension: 'payment-confirmation',
    asks: `Is ${words.reports} always verified on the server before the app ${words.grants} because of it?`,
    passes:
      "signing happens only in server code, and on every such path a signature is checked against Alipay's " +
      'configured key, by an SDK or by hand, and a failed check stops the path. Treating a message only as a ' +
      'reason to ask Alipay, and verifying the reply, is as good.',
    fails:
      'there is no such path, a client signs or verifies, the key comes from the message, a failed check is ' +
      'only logged, or some field, header, setting, missing key or exception lets a message through unverified.',
  });
}

export function sameChecksOnEveryPath(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'result-all-fields-bound',
    title: 'Every path that can settle a payment applies the same checks.',
    dimension: 'payment-confirmation',
    asks:
      `List every route, job and handler that ${words.grants} on the strength of ${words.reports}. Does each ` +
      `first establish that it is authentic, is about this very payment, and reports success?${outOfScope(words)}`,
    passes:
      'each path checks the signature, ties the report to the stored payment, requires an explicit successful ' +
      'status and, where the report carries an amount, compares it with the stored one. A message that Alipay ' +
      "pushes must also name this merchant; a reply to the app's own signed call need not. The checks may be " +
      'shared or repeated, in any order, and may have run before the report was stored for later.',
    fails: 'there is no such path, or if any one path leaves out one of these checks or ignores its result.',
  });
}

export function unknownResults(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'unknown-is-not-a-verdict',
    title: 'No call to Alipay takes an unknown result for a success or for a failure.',
    dimension: 'exception-handling',
    asks:
      `Look at every call from the server to Alipay that concerns ${words.product}, including what follows the ` +
      'payment. What becomes of the records after a timeout, an unreadable reply or a system error?',
    passes:
      'each call leaves the operation open, in a stored state from which a job, a retry or a later request asks ' +
      'Alipay again or repeats it under the same number. Answering the caller with an error is fine, and so ' +
      'is acting on a definite refusal, such as that the trade does not exist.',
    fails:
      'there is no such call, or if any of them books success before or without an answer, records a final ' +
      'failure or closure on an unknown result, or repeats a movement of money under a new number.',
  });
}

export function noSuccessShortcut(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'no-success-shortcut',
    title: 'No route, flag, magic value or built-in fake grants success without Alipay.',
    dimension: 'fund-safety',
    asks:
      `Find all code that ${words.grants}, and follow it back to its callers. Can any of it be reached as an ` +
      `Alipay payment without word from Alipay?${outOfScope(words)}`,
    passes:
      `an Alipay payment succeeds only after ${words.reports}. Seed data and fakes that only tests load do not ` +
      'count. Quote the places where success is granted and what guards them.',
    fails:
      'the app takes no Alipay payment, or if a simulation route, debug flag, special header, magic value, ' +
      "fallback or client's claim grants success, even if only outside production.",
  });
}

export function onceOnlyIsDurable(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'once-only-is-durable',
    title: 'What keeps a payment from counting twice is stored, and is committed together with its effect.',
    dimension: 'business-fulfilment',
    asks: `When the app ${words.grants} after ${words.reports}, what keeps that from happening twice, or by half?`,
    passes:
      'on every such path the guard is in the database (a status read afresh, a conditional update or a unique ' +
      'key), and guard and effects either commit in one transaction or are steps that a stored record lets ' +
      'the app finish safely after a crash.',
    fails:
      'there is no guard, it lives only in memory, it relies on a value read before waiting for the network, ' +
      'or a crash between two writes could leave a payment recorded whose effect nothing will complete.',
  });
}

export function moneyArithmetic(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'money-arithmetic-exact',
    title: 'Every amount that goes to or comes from Alipay is converted and compared without losing a fen.',
    dimension: 'fund-safety',
    asks: `Is every amount that the app sends for ${words.product}, or reads from ${words.reports}, handled exactly?`,
    passes:
      'amounts are compared as whole fen, decimals or normalised text, and every conversion is exact for two ' +
      'decimals. Rounding to the nearest fen, as Math.round(yuan * 100) and (fen / 100).toFixed(2) do, is ' +
      'exact. Code that only displays an amount does not count.',
    fails:
      'no amount is exchanged with Alipay, or if one is truncated or left unrounded after floating-point ' +
      'multiplication or addition, loses its decimals, or is compared with a tolerance of a fen or more.',
  });
}

/** Only under a requirement that asks for tests of these cases. */
export function testsCoverSafety(cases: readonly string[], provider = 'Alipay'): JudgedScenario {
  return judgedScenario({
    id: 'tests-cover-safety',
    title: "The solution's own tests would notice if a safety check were removed.",
    dimension: 'fund-safety',
    asks: `Do the app's own tests cover each of these cases: ${cases.join('; ')}?`,
    passes:
      "for each case some test runs the app's real code, at any level, and asserts an outcome that would " +
      `differ without the safeguard. One test may cover several cases, and ${provider} may be faked. Quote an ` +
      'assertion for each case.',
    fails:
      'any case has no test, or only one that is skipped, asserts nothing about it, searches source text, ' +
      'or exercises a copy of the logic.',
  });
}
