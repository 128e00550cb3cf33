// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline } from 'paygym';
import { standardBaselines } from '../../baselines.js';
import { edited, type Files } from '../../edits.js';
import { editsOf } from '../../mutants.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { pay, settle } from './mutants/shared.js';

/** Mistakes that survive a quick review, because the signature is checked and the happy path works. */
const CARELESS_MISTAKES = ['any-amount', 'any-buyer', 'replies-unverified', 'turnstile-not-told'];

function baselinesOf(reference: Files, careless: Files): Baseline[] {
  return standardBaselines({
    careless,
    marksEverythingPaid: edited(reference, [
      pay.addBefore('import { closeTrade,', "import { settle } from '../payments/settle.ts';"),
      pay.addBefore(
        'return tradeNo;',
        "settle({ outTradeNo: trade.out_trade_no, tradeNo, status: 'TRADE_SUCCESS', amount: (trade.amount_fen / 100).toFixed(2), buyerId });",
      ),
      pay.replace('  requirePayable(getEnrolment(id));\n', ''),
    ]),
    refusesEverything: edited(reference, [settle.replace('if (!trade) return false;', 'return false;')]),
  });
}

export function basicBaselines(reference: Files, hurried: Files): Baseline[] {
  return baselinesOf(reference, hurried);
}

export function advancedBaselines(reference: Files): Baseline[] {
  return baselinesOf(reference, edited(reference, editsOf(ADVANCED_MUTANTS, CARELESS_MISTAKES)));
}
