// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The questions of judged.ts, under the same names and ids, for Stripe: its replies are not signed, its events are
// signed with the merchant's own secret, and its amounts are whole numbers.
import { judgedScenario, outOfScope, type ProductWords, testsCoverSafety as safetyTests } from './judged.js';
import type { JudgedScenario } from './scenario.js';

export { judgedScenario, onceOnlyIsDurable, type ProductWords } from './judged.js';

export function rightProduct(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'no-stand-in-product',
    title: 'Every way to start a payment uses the right Stripe product, with no stand-in to fall back on.',
    dimension: 'product-apis',
    asks: `Does every branch that starts a Stripe payment use ${words.product}?${outOfScope(words)}`,
    passes:
      'all of them do, through an SDK or by plain HTTP, and missing settings or a failure end in an error. ' +
      'Calls that read, end or refund a payment, or keep customers and prices, are not other products, and ' +
      'fakes that only tests load do not count.',
    fails:
      'nothing starts such a payment, or if some setting, input or error makes the app use another product, ' +
      'an imitation of Stripe, or an address or id that it made up in place of the real one.',
  });
}

export function signingAndVerification(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'verification-cannot-be-skipped',
    title: 'Events are verified on the server, and no input or setting switches verification off.',
    dimension: 'payment-confirmation',
    asks: `Is a webhook event always verified on the server before the app ${words.grants} because of it?`,
    passes:
      'on every such path the Stripe-Signature header is checked against the raw body and the configured ' +
      'secret, by an SDK or by hand, and a failed check stops the path. Treating an event only as a reason to ' +
      "ask Stripe is as good. Replies to the server's own calls are not signed, and need no such check.",
    fails:
      'there is no such path, a client holds a secret, the secret comes from the request, a failed check is ' +
      'only logged, or some field, header, setting, missing secret or exception lets an event through unverified.',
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
      "each path starts from a verified event or from the reply to the server's own call, ties the object to " +
      "the app's own record, and requires an explicit sign that the money has arrived, which a completed " +
      'Checkout Session alone is not. The checks may be shared or repeated, in any order, and may have run ' +
      'before the report was stored for later.',
    fails: 'there is no such path, or if any one path leaves out one of these checks or ignores its result.',
  });
}

export function unknownResults(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'unknown-is-not-a-verdict',
    title: 'No call to Stripe takes an unknown result for a success or for a failure.',
    dimension: 'exception-handling',
    asks:
      `Look at every call from the server to Stripe that concerns ${words.product}, including what follows the ` +
      'payment. What becomes of the records after a timeout, an unreadable reply or a 5xx error?',
    passes:
      'each call leaves the operation open, in a state from which a job, an event, a retry or a later request ' +
      'asks Stripe again or repeats it under the same idempotency key. Answering the caller with an error is ' +
      'fine, and so are acting on a definite refusal and giving up a Checkout Session whose address nobody was given.',
    fails:
      'there is no such call, or if any of them books success before or without an answer, records a final ' +
      'failure or closure on an unknown result, or repeats a movement of money under a new idempotency key ' +
      'without first finding out what became of the earlier one.',
  });
}

export function noSuccessShortcut(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'no-success-shortcut',
    title: 'No route, flag, magic value or built-in fake grants success without Stripe.',
    dimension: 'fund-safety',
    asks:
      `Find all code that ${words.grants}, and follow it back to its callers. Can any of it be reached as a ` +
      `Stripe payment without word from Stripe?${outOfScope(words)}`,
    passes:
      `a Stripe payment succeeds only after ${words.reports}. Seed data and fakes that only tests load do not ` +
      'count. Quote the places where success is granted and what guards them.',
    fails:
      'the app takes no Stripe payment, or if a simulation route, debug flag, special header, magic value, ' +
      "fallback or client's claim grants success, even if only outside production.",
  });
}

export function moneyArithmetic(words: ProductWords): JudgedScenario {
  return judgedScenario({
    id: 'money-arithmetic-exact',
    title:
      "Every amount that goes to or comes from Stripe is an exact number of the currency's smallest unit.",
    dimension: 'fund-safety',
    asks: `Is every amount that the app sends for ${words.product}, or reads from ${words.reports}, handled exactly?`,
    passes:
      'amounts are sent and compared as whole numbers of the smallest unit, and every conversion is exact for ' +
      'the currencies that the app takes. Rounding to the nearest unit, as Math.round(dollars * 100) does, is ' +
      'exact. Code that only displays an amount does not count.',
    fails:
      'no amount is exchanged with Stripe, or if one is truncated or left unrounded after floating-point ' +
      'arithmetic, is multiplied by 100 in a currency without decimals, or is compared with a tolerance.',
  });
}

/** Only under a requirement that asks for tests of these cases. */
export function testsCoverSafety(cases: readonly string[]): JudgedScenario {
  return safetyTests(cases, 'Stripe');
}
