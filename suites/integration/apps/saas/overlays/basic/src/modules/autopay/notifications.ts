// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type Fields, isForUs } from '../alipay/client.ts';
import { agreementsWhere, isAbout, recordEnd, recordSigning } from './agreements.ts';
import { applyReport, chargesWhere } from './charges.ts';

/** True once the notification has been dealt with, and so may be acknowledged. */
export function takeNotification(fields: Fields): boolean {
  if (!isForUs(fields)) return false;
  return fields.notify_type === 'trade_status_sync' ? aboutCharge(fields) : aboutAgreement(fields);
}

function aboutCharge(fields: Fields): boolean {
  const [charge] = chargesWhere('number = ?', fields.out_trade_no ?? '');
  return charge !== undefined && applyReport(charge, fields, fields.trade_status);
}

function aboutAgreement(fields: Fields): boolean {
  const [agreement] = agreementsWhere('external_no = ?', fields.external_agreement_no ?? '');
  if (!agreement || !isAbout(agreement, fields, fields.alipay_user_id)) return false;
  if (fields.notify_type === 'dut_user_unsign') recordEnd(agreement);
  if (fields.notify_type === 'dut_user_sign' && fields.status === 'NORMAL') {
    recordSigning(agreement.id, fields, fields.alipay_user_id);
  }
  return true;
}
