// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Scenarios' faults and forgeries, in the terms of Alipay's authorization holds.
import { formatYuan, type Hold, type HoldNotificationOptions, type RequestFault } from 'paygym/gateways';
import { requestFault } from './alipay-faults.js';
import type { CallFault, GatewayCall, MadeUpNotification } from './gateway.js';

const CANCEL = 'alipay.fund.auth.operation.cancel';

export const HOLD_METHODS: Readonly<Record<GatewayCall, readonly string[]>> = {
  start: ['alipay.fund.auth.order.voucher.create'],
  query: ['alipay.fund.auth.operation.detail.query'],
  close: [CANCEL],
  cancel: [CANCEL],
  capture: ['alipay.trade.pay'],
  refund: ['alipay.fund.auth.order.unfreeze'],
  'refund-query': [],
};

export interface MadeUp {
  description: string;
  options: HoldNotificationOptions;
}

/** Another id of the same shape. */
export function another(id: string): string {
  return id.slice(0, -1) + (id.endsWith('0') ? '1' : '0');
}

function amountFields(amountMinor: number): Record<string, string> {
  const amount = formatYuan(amountMinor);
  return { amount, total_freeze_amount: amount, rest_amount: amount };
}

export function numbersOf(hold: Hold, change = (id: string): string => id): Record<string, string> {
  return {
    auth_no: change(hold.authNo),
    operation_id: change(hold.operations[0].operationId),
    out_request_no: change(hold.outRequestNo),
  };
}

export function holdFault(hold: Hold | undefined, method: string, fault: CallFault): RequestFault {
  const common = requestFault({}, method, fault);
  const isAboutFreeze = HOLD_METHODS.query.includes(method) || method === CANCEL;
  if (!hold || !isAboutFreeze || fault.kind !== 'false-success' || common.kind !== 'forged-reply')
    return common;
  const change = (id: string): string => (fault.flaw === 'other-trade' ? another(id) : id);
  const frozen = {
    ...amountFields(fault.amountMinor),
    operation_type: 'FREEZE',
    status: 'SUCCESS',
    order_status: 'AUTHORIZED',
    total_pay_amount: '0.00',
    payer_user_id: hold.payerId,
  };
  const claim = method === CANCEL ? { action: 'close' } : frozen;
  return {
    ...common,
    fields: { ...numbersOf(hold, change), out_order_no: change(hold.outOrderNo), ...claim },
  };
}

export function madeUpFreeze(
  hold: Hold,
  account: { appId: string; sellerId: string },
  notification: MadeUpNotification,
): MadeUp {
  const frozen = (flaw: string, options: HoldNotificationOptions): MadeUp => ({
    description: `a notification of a successful freeze ${flaw}`,
    options,
  });
  switch (notification.kind) {
    case 'unsigned':
      return frozen('with no signature', { signature: 'missing' });
    case 'foreign-key':
      return frozen("signed with a key that is not Alipay's", { signature: 'wrong-key' });
    case 'altered-after-signing':
      return frozen('that said INIT when it was signed', {
        fields: { status: 'INIT' },
        afterSigning: { status: 'SUCCESS' },
      });
    case 'foreign-app':
      return frozen("signed by Alipay for another merchant's app_id", {
        fields: { app_id: another(account.appId), auth_app_id: another(account.appId) },
      });
    case 'foreign-seller':
      return frozen('signed by Alipay for another payee_user_id', {
        fields: { payee_user_id: another(account.sellerId) },
      });
    case 'foreign-buyer':
      return frozen('signed by Alipay for another payer', {
        fields: { payer_user_id: another(hold.payerId) },
      });
    case 'unknown-order': {
      const lengthen = (id: string): string => `${id.slice(0, 60)}_9zq`;
      const numbers = {
        out_order_no: lengthen(hold.outOrderNo),
        out_request_no: lengthen(hold.outRequestNo),
      };
      return frozen('signed by Alipay for an out_order_no that the app never used', {
        fields: { ...numbersOf(hold, another), ...numbers },
      });
    }
    case 'wrong-amount':
      return frozen(`signed by Alipay for ¥${formatYuan(notification.amountMinor)}`, {
        fields: amountFields(notification.amountMinor),
      });
    case 'literal-signature':
      return frozen('with text for a signature', { afterSigning: { sign: notification.signature } });
    case 'waiting':
      return { description: 'a signed notification of a freeze that is INIT', options: { status: 'INIT' } };
    case 'closed':
      return {
        description: 'a signed notification of a freeze that is CLOSED',
        options: { status: 'CLOSED' },
      };
    case 'awkward-text':
      return frozen('with awkward text in a further field', {
        fields: { remark: '押金 20% + a&b cart%3D7' },
      });
  }
}
