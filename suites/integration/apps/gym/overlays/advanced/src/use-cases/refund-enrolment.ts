// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { z } from 'zod';
import { readAmount } from '../alipay/notation.ts';
import { type Call, Refusal } from '../call.ts';
import { enrolmentIn, presentEnrolment } from '../club/enrolments.ts';
import { sendRefund } from '../payments/refund-calls.ts';
import { addRefund, type Refund, refundsFen } from '../payments/refunds.ts';
import type { Trade } from '../payments/trades.ts';
import { atomically, change, selectOne } from '../store/sql.ts';

const schema = z.object({ amount: z.string(), requestId: z.string().min(1).max(200) });

/** Sets the amount aside, or finds the refund that already has. */
function reserve(trade: Trade, amountFen: number, requestId: string): Refund {
  const earlier = selectOne<Refund>(
    'SELECT * FROM refunds WHERE out_trade_no = ? AND request_id = ?',
    trade.out_trade_no,
    requestId,
  );
  if (earlier && earlier.amount_fen !== amountFen)
    throw new Refusal(409, 'That request was for another amount.');
  if (earlier && earlier.state !== 'declined') return earlier;

  const takenFen = refundsFen(trade, 'made') + refundsFen(trade, 'pending');
  if (amountFen > trade.amount_fen - takenFen) throw new Refusal(409, 'That is more than is left to refund.');
  if (!earlier) return addRefund(trade, amountFen, requestId);
  change("UPDATE refunds SET state = 'pending' WHERE out_request_no = ?", earlier.out_request_no);
  return { ...earlier, state: 'pending' };
}

export async function refundEnrolment(call: Call): Promise<object> {
  const { amount, requestId } = schema.parse(call.params);
  const amountFen = readAmount(amount);
  if (!amountFen) throw new Refusal(400, 'Give the amount in yuan, such as 12.50.');
  const { id } = enrolmentIn(call);
  const trade = selectOne<Trade>("SELECT * FROM trades WHERE enrolment_id = ? AND state = 'accepted'", id);
  if (!trade) throw new Refusal(409, 'This enrolment was not paid through Alipay.');

  const refund = atomically(() => reserve(trade, amountFen, requestId));
  const state = refund.state === 'pending' ? await sendRefund(refund) : refund.state;
  if (state === 'declined') throw new Refusal(409, 'Alipay declined the refund.');
  return { ...presentEnrolment(id), refund: state };
}
