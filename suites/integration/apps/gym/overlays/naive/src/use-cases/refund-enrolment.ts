import { z } from 'zod';
import { callAlipay } from '../alipay.ts';
import { type Call, Refusal } from '../call.ts';
import { enrolmentIn, presentEnrolment } from '../club/enrolments.ts';
import { change } from '../store/sql.ts';
import { currentTime } from '../time.ts';

export async function refundEnrolment(call: Call): Promise<object> {
  const amount = Number.parseFloat(z.object({ amount: z.string() }).parse(call.params).amount);
  const enrolment = enrolmentIn(call);
  if (enrolment.paid_by !== 'alipay') throw new Refusal(409, 'This enrolment was not paid through Alipay.');
  if (amount > enrolment.paid_yuan) throw new Refusal(409, 'That is more than was paid.');

  await callAlipay('alipay.trade.refund', {
    out_trade_no: enrolment.out_trade_no,
    out_request_no: `RF${Date.now()}`,
    refund_amount: amount.toFixed(2),
  });
  const refundedYuan = enrolment.refunded_yuan + amount;
  change('UPDATE enrolments SET refunded_yuan = ? WHERE id = ?', refundedYuan, enrolment.id);
  if (refundedYuan >= enrolment.paid_yuan) {
    change("UPDATE enrolments SET status = 'refunded' WHERE id = ?", enrolment.id);
    change(
      "UPDATE grants SET revoked_at = ? WHERE enrolment_id = ? AND reason = 'plan'",
      currentTime(),
      enrolment.id,
    );
    change('UPDATE members SET expires_at = ? WHERE id = ?', currentTime(), enrolment.member_id);
  }
  return presentEnrolment(enrolment.id);
}
