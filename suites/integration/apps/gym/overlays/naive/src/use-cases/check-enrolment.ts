import { z } from 'zod';
import { callAlipay } from '../alipay.ts';
import { type Call, Refusal } from '../call.ts';
import { markPaid } from '../club/alipay-payments.ts';
import { type Enrolment, presentEnrolment } from '../club/enrolments.ts';
import { selectOne } from '../store/sql.ts';

export async function checkEnrolment({ params }: Call): Promise<object> {
  const { ref, resultCode } = z.object({ ref: z.string(), resultCode: z.string().optional() }).parse(params);
  const enrolment = selectOne<Enrolment>('SELECT * FROM enrolments WHERE ref = ?', ref);
  if (!enrolment) throw new Refusal(404, 'There is no such enrolment.');
  if (enrolment.status !== 'due' || !enrolment.out_trade_no) return presentEnrolment(enrolment.id);

  // Saves a round trip when the wallet has already answered.
  if (resultCode === '9000') {
    markPaid(enrolment);
  } else {
    const trade = await callAlipay('alipay.trade.query', { out_trade_no: enrolment.out_trade_no });
    if (trade.trade_status === 'TRADE_SUCCESS') markPaid(enrolment);
  }
  return presentEnrolment(enrolment.id);
}
