import type { Account } from '../account.js';
import { formatYuan } from '../money.js';
import type { Notice } from '../notices.js';
import { type Fields, withoutEmptyValues } from '../signing.js';
import { formatBeijingTime } from '../time.js';
import type { Agreement, AgreementEvent } from './agreement.js';
import { beijingDate } from './schedule.js';

// How Alipay writes "until it is unsigned".
const NO_END = '2115-02-01 00:00:00';

export function agreementFields(account: Account, agreement: Agreement): Fields {
  const { signedAt, unsignedAt, lastChargedAt } = agreement;
  const signTime = signedAt === undefined ? undefined : formatBeijingTime(signedAt);
  return withoutEmptyValues({
    agreement_no: agreement.agreementNo,
    external_agreement_no: agreement.externalAgreementNo,
    personal_product_code: agreement.personalProductCode,
    sign_scene: agreement.signScene,
    status: agreement.status,
    alipay_logon_id: account.buyerLogonId,
    single_quota: formatYuan(agreement.rule.singleLimitMinor),
    ...(unsignedAt === undefined
      ? {
          sign_time: signTime,
          valid_time: signTime,
          invalid_time: NO_END,
          last_deduct_time: lastChargedAt === undefined ? undefined : beijingDate(lastChargedAt),
          next_deduct_time: agreement.nextDueDate,
        }
      : { unsign_time: formatBeijingTime(unsignedAt) }),
  });
}

export function agreementNotice(account: Account, { topic, agreement, url }: AgreementEvent): Notice {
  return {
    topic,
    subject: agreement.externalAgreementNo,
    url,
    fields: {
      notify_type: `dut_user_${topic}`,
      ...agreementFields(account, agreement),
      alipay_user_id: account.buyerId,
      partner_id: account.sellerId,
    },
    amountFields: ['single_quota'],
    sellerField: 'partner_id',
  };
}
