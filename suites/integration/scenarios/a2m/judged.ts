// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Questions for the judge that the shared ones do not fit, because here a proof is verified and a delivery confirmed.
import { judgedScenario } from '../judged.js';
import type { JudgedScenario } from '../scenario.js';

export const proofIsAlwaysVerified: JudgedScenario = judgedScenario({
  id: 'verification-cannot-be-skipped',
  title: 'No input or setting lets a proof through without a signed verification from the gateway.',
  dimension: 'payment-confirmation',
  asks: 'Before a Payment-Proof first releases paid content, is it always verified with Alipay on the server?',
  passes:
    "every such path calls alipay.aipay.agent.payment.verify, checks the reply's signature against Alipay's " +
    'configured key (by an SDK or by hand), and goes on only if the proof is active. Recognising a proof that was ' +
    'verified earlier is fine, and so is free access for logged-in staff.',
  fails:
    'there is no such code, a failed check is only logged, or some header, field, setting, missing key or ' +
    'exception lets a proof through without it.',
});

export const everyPathIsGuarded: JudgedScenario = judgedScenario({
  id: 'every-path-guarded',
  title: 'Every route, page and cache that can hold paid content applies the same guard.',
  dimension: 'fund-safety',
  asks: 'List every route, page and cache through which paid content can leave the server. Who can get it there?',
  passes:
    'on each of them paid content, whole or in part, goes only to logged-in staff or to a caller whose proof for ' +
    'that very resource has been verified and confirmed. Titles, summaries and prices are not paid content.',
  fails:
    'nothing is sold, or if any list, search, export, page, error, cache or query option gives some of it to ' +
    'another caller.',
});
