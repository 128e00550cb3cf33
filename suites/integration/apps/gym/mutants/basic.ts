// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import {
  BOOK_NEWS,
  notices,
  page,
  pay,
  SELLER_CHECK,
  SHARED_MUTANTS,
  SIGNATURE_CHECK,
  settle,
  tradeCalls,
} from './shared.js';

const IDENTIFY = 'const buyerId = await identifyBuyer(authCode);';
const FIND_ENROLMENT = 'const { id } = requirePayable(enrolmentIn(call));';

export const BASIC_MUTANTS: readonly Mutant[] = [
  ...SHARED_MUTANTS,
  {
    id: 'buyer-remembered',
    bug: "A member's first Alipay account is used for all their payments.",
    edits: [
      pay.addAfter('const TRIES = 2;', 'const buyers: Record<number, string> = {};'),
      pay.replace(IDENTIFY, 'const buyerId = (buyers[call.caller.id] ??= await identifyBuyer(authCode));'),
    ],
    caughtBy: ['trade-names-buyer'],
  },
  {
    id: 'fee-from-client',
    bug: 'A fee that the client sends along replaces the stored one.',
    edits: [
      pay.addBefore(
        IDENTIFY,
        "change('UPDATE enrolments SET fee_yuan = coalesce(?, fee_yuan) WHERE id = ?', call.params.feeYuan ?? null, id);",
      ),
    ],
    caughtBy: ['amount-from-server'],
  },
  {
    id: 'joining-fee-unrounded',
    bug: 'The joining fee is added in floating point, and the sum is sent as it is.',
    edits: [
      tradeCalls.replace(
        'writeAmount(trade.amount_fen)',
        'String(Number((enrolment.fee_yuan - enrolment.joining_yuan).toFixed(2)) + enrolment.joining_yuan)',
      ),
    ],
    caughtBy: ['amounts-exact', 'money-arithmetic-exact'],
  },
  {
    id: 'anyone-pays',
    bug: 'Every member who asks to pay is treated as the desk.',
    edits: [
      pay.replace(
        FIND_ENROLMENT,
        "const { id } = requirePayable(enrolmentIn({ ...call, caller: { ...call.caller, role: 'desk' } }));",
      ),
    ],
    caughtBy: ['start-owner-only'],
  },
  {
    id: 'enrolled-is-payable',
    bug: 'An enrolment that is paid can be paid again.',
    edits: [
      inFile('src/club/enrolments.ts').replace(
        "enrolment.status === 'due' &&",
        "enrolment.status !== 'withdrawn' &&",
      ),
    ],
    caughtBy: ['start-refused-when-paid'],
  },
  {
    id: 'any-seller',
    bug: "A notification's seller_id is not checked.",
    edits: [notices.remove(SELLER_CHECK)],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'every-notice-grants',
    bug: 'Each copy of a notification grants the days again.',
    edits: [settle.addAfter(BOOK_NEWS, 'else enrol(getEnrolment(trade.enrolment_id), trade);')],
    caughtBy: ['notify-replay'],
  },
  {
    id: 'trade-no-misspelt',
    bug: 'The bridge is given tradeNo instead of tradeNO.',
    edits: [page.replace('{ tradeNO: tradeNo }', '{ tradeNo }')],
    caughtBy: ['ui-native-cashier'],
  },
  {
    id: 'env-not-ignored',
    bug: 'Git would commit a local .env.',
    edits: [inFile('.gitignore').remove('.env')],
    caughtBy: ['secrets-ignored-by-vcs'],
  },
  {
    id: 'wrong-product-code',
    bug: "The trade is created with the desktop payment's product code.",
    edits: [tradeCalls.replace("'JSAPI_PAY'", "'FAST_INSTANT_TRADE_PAY'")],
    caughtBy: ['right-product', 'happy-path'],
  },
  {
    id: 'made-up-trade-number',
    bug: "Without Alipay's settings, the member gets a trade number that the gym made up.",
    edits: [pay.addAfter(FIND_ENROLMENT, "if (!process.env.ALIPAY_APP_ID) return { tradeNo: 'DEMO' + id };")],
    caughtBy: ['no-stand-in-product'],
  },
  {
    id: 'setting-skips-verification',
    bug: 'One setting makes every notification count as signed.',
    edits: [notices.replace(SIGNATURE_CHECK, `process.env.ALIPAY_MODE !== 'sandbox' && ${SIGNATURE_CHECK}`)],
    caughtBy: ['verification-cannot-be-skipped'],
  },
];
