// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes } from 'node:crypto';
import { askAlipay, requireAlipay } from '../alipay/gateway.ts';
import { toYuan } from '../alipay/yuan.ts';
import { atomically } from '../db/connection.ts';
import { Problem } from '../problem.ts';
import { type Charge, charges } from '../repositories/charges.ts';
import { tenders } from '../repositories/tenders.ts';
import { billWithId } from './bill.ts';
import { accept, checkOnBill } from './charge-results.ts';
import { requireBalance } from './guards.ts';

/** Stored before Alipay is called, so that no crash can lose the number. It also locks the bill. */
function beginCharge(billId: number): Charge {
  return atomically(() => {
    const bill = billWithId(billId);
    requireBalance(bill);
    const amountFen = bill.balanceFen;
    const tenderId = tenders.add({ billId, shiftId: bill.shiftId, method: 'alipay', amountFen }, 'waiting');
    return charges.add(tenderId, `${bill.ref}_${randomBytes(6).toString('hex')}`);
  });
}

export async function chargePaymentCode(billId: number, paymentCode: string): Promise<void> {
  requireAlipay();
  await checkOnBill(billId);
  const charge = beginCharge(billId);
  const answer = await askAlipay('alipay.trade.pay', charge.outTradeNo, {
    scene: 'bar_code',
    product_code: 'FACE_TO_FACE_PAYMENT',
    auth_code: paymentCode,
    total_amount: toYuan(charge.amountFen),
    subject: 'Lantern Lane Grocers',
  });
  if (answer.kind === 'done') accept(charge, answer.fields);
  // The SDK repeats a call whose connection dropped, and the first may have paid.
  if (answer.kind === 'refused' && answer.reason !== 'ACQ.TRADE_HAS_SUCCESS') {
    tenders.move(charge.id, 'waiting', 'failed');
    throw new Problem(402, `Alipay declined the payment (${answer.reason}). Ask for a new code.`);
  }
}
