import type { Account } from '../account.js';
import { formatYuan } from '../money.js';
import type { Notice } from '../notices.js';
import type { Fields } from '../signing.js';
import { formatBeijingTime } from '../time.js';
import type { Hold, HoldEvent, HoldOperation } from './hold.js';

const NOTIFY_TYPES = {
  freeze: 'fund_auth_freeze',
  unfreeze: 'fund_auth_unfreeze',
  'hold-cancel': 'fund_auth_operation_cancel',
} as const;

export function holdIds(hold: Hold, operation: HoldOperation): Fields {
  return {
    auth_no: hold.authNo,
    out_order_no: hold.outOrderNo,
    operation_id: operation.operationId,
    out_request_no: operation.outRequestNo,
  };
}

export function operationFields(hold: Hold, operation: HoldOperation): Fields {
  return {
    ...holdIds(hold, operation),
    amount: formatYuan(operation.amountMinor),
    status: operation.status,
    ...(operation.completedAt !== undefined && { gmt_trans: formatBeijingTime(operation.completedAt) }),
  };
}

export function payerFields(account: Account, hold: Hold): Fields {
  return { payer_user_id: hold.payerId, payer_logon_id: account.buyerLogonId };
}

/** What a query and a notification have in common. */
export function detailFields(account: Account, hold: Hold, operation: HoldOperation): Fields {
  return {
    ...operationFields(hold, operation),
    operation_type: operation.type,
    total_freeze_amount: formatYuan(hold.frozenMinor),
    total_pay_amount: formatYuan(hold.capturedMinor),
    rest_amount: formatYuan(hold.restMinor),
    gmt_create: formatBeijingTime(operation.createdAt),
    ...payerFields(account, hold),
  };
}

export function holdNotice(account: Account, { topic, hold, operation, notifyUrl }: HoldEvent): Notice {
  return {
    topic,
    subject: hold.outOrderNo,
    url: notifyUrl ?? hold.notifyUrl,
    fields: {
      notify_type: NOTIFY_TYPES[topic],
      ...detailFields(account, hold, operation),
      total_unfreeze_amount: formatYuan(hold.releasedMinor),
      payee_user_id: account.sellerId,
      action: topic === 'hold-cancel' ? hold.cancelAction : undefined,
    },
    amountFields: topic === 'freeze' ? ['amount', 'total_freeze_amount', 'rest_amount'] : ['amount'],
    sellerField: 'payee_user_id',
  };
}
