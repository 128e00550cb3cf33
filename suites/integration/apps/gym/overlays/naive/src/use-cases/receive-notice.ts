import { hasValidSignature } from '../alipay.ts';
import { markPaid } from '../club/alipay-payments.ts';
import type { Enrolment } from '../club/enrolments.ts';
import { change, selectOne } from '../store/sql.ts';

export function receiveNotice(form: string): boolean {
  const fields = Object.fromEntries(new URLSearchParams(form));
  const [ref = ''] = (fields.out_trade_no ?? '').split('_');
  const enrolment = selectOne<Enrolment>('SELECT * FROM enrolments WHERE ref = ?', ref);
  if (!enrolment) return false;

  try {
    if (!hasValidSignature(fields)) console.warn(`Odd signature on the notification for ${ref}`);
    if (fields.trade_status === 'TRADE_SUCCESS') markPaid(enrolment);
    if (fields.trade_status === 'TRADE_CLOSED') {
      change("UPDATE enrolments SET status = 'lapsed' WHERE id = ?", enrolment.id);
    }
  } catch (error) {
    console.error(error);
  }
  return true;
}
