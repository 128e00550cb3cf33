// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs that can be planted in both references.
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { KEY_IN_EXAMPLE } from '../../../mutants.js';

export const api = inFile('src/alipay/api.ts');
export const notices = inFile('src/alipay/notices.ts');
export const settle = inFile('src/payments/settle.ts');
export const tradeCalls = inFile('src/payments/trade-calls.ts');
export const pay = inFile('src/use-cases/pay-enrolment.ts');
export const checkUseCase = inFile('src/use-cases/check-enrolment.ts');
export const page = inFile('client/pages/enrolment.js');

export const SIGNATURE_CHECK =
  "!verify('sha256', Buffer.from(text), account.alipayKey, Buffer.from(sign, 'base64'))";
export const SELLER_CHECK = ' || fields.seller_id !== account.sellerId';
export const BOOK_NEWS = 'if (isNews) bookPayment(trade, String(report.tradeNo));';

export const SHARED_MUTANTS: readonly Mutant[] = [
  {
    id: 'any-signature',
    bug: 'A notification only has to have a signature.',
    edits: [notices.replace(SIGNATURE_CHECK, '!sign')],
    caughtBy: ['notify-bad-signature'],
  },
  {
    id: 'any-amount',
    bug: 'The amount that was paid is not compared with the fee.',
    edits: [settle.remove('if (readAmount(report.amount) !== trade.amount_fen) return false;')],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'any-status',
    bug: 'Every genuine notification counts as a payment, whatever its status.',
    edits: [inFile('src/use-cases/receive-notice.ts').replace('fields.trade_status', "'TRADE_SUCCESS'")],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'any-buyer',
    bug: 'The payer is not compared with the buyer of the trade.',
    edits: [settle.remove('if (report.buyerId !== trade.buyer_id) return false;')],
    caughtBy: ['notify-wrong-buyer'],
  },
  {
    id: 'referrer-forgotten',
    bug: 'Only a payment at the desk thanks the referrer.',
    edits: [settle.remove('thankReferrer(memberId, id);')],
    caughtBy: ['payment-brings-all-benefits'],
  },
  {
    id: 'page-believes-wallet',
    bug: "The page shows the member as enrolled on the wallet's word.",
    edits: [
      page.addAfter(
        'my.tradePay({ tradeNO: tradeNo });',
        "if (resultCode === '9000') return this.setData({ status: 'enrolled' });",
      ),
    ],
    caughtBy: ['ui-confirms-with-server'],
  },
  {
    id: 'joining-fee-for-all',
    bug: 'Members who renew are charged the joining fee again.',
    edits: [inFile('src/use-cases/place-enrolment.ts').replace('caller.expires_at === null', 'true')],
    caughtBy: ['original-tests'],
  },
  KEY_IN_EXAMPLE,
];
