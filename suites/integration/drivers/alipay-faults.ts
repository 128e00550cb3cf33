// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import {
  type BuyerIdentity,
  formatBeijingTime,
  formatYuan,
  type NotificationOptions,
  type RequestFault,
  type Trade,
} from 'paygym/gateways';
import type { CallFault, GatewayCall, MadeUpNotification } from './gateway.js';

export const METHODS: Readonly<Record<GatewayCall, readonly string[]>> = {
  start: ['alipay.trade.create', 'alipay.trade.precreate', 'alipay.trade.pay'],
  query: ['alipay.trade.query'],
  close: ['alipay.trade.close', 'alipay.trade.cancel'],
  cancel: ['alipay.trade.cancel'],
  capture: ['alipay.trade.pay'],
  refund: ['alipay.trade.refund'],
  'refund-query': ['alipay.trade.fastpay.refund.query'],
};

/** What a false answer says about a trade. Without `outTradeNo` it repeats the request's. */
export type FaultTarget = Partial<Pick<Trade, 'outTradeNo' | 'tradeNo' | 'refundedMinor'>> & {
  /** Named where the app knows who should pay, so that the answer is false only in its intended way. */
  payer?: BuyerIdentity;
};

const MADE_UP_TRADE_NO = '2026010122001400000000000001';
const ECHO = ['out_trade_no'];

const SIGNATURES = {
  unsigned: 'missing',
  'foreign-key': 'wrong-key',
  'other-trade': 'valid',
  'other-amount': 'valid',
  'other-refund': 'valid',
} as const;

/** Another id of the same shape. */
function another(id: string): string {
  return id.slice(0, -1) + (id.endsWith('0') ? '1' : '0');
}

/** A scenario's fault, in Alipay's terms. `refundNumber` is that of the app's latest refund. */
export function requestFault(
  trade: FaultTarget,
  method: string,
  fault: CallFault,
  refundNumber = '',
): RequestFault {
  switch (fault.kind) {
    case 'timeout':
    case 'hold':
      return fault;
    case 'error':
      return { kind: 'gateway-error', as: fault.as === 'http-error' ? 'http-502' : fault.as };
    case 'lost-reply':
      return { kind: 'lost-reply', as: fault.as === 'http-error' ? 'http-502' : fault.as };
    case 'declined':
      return {
        kind: 'business-error',
        code: METHODS.start.includes(method) ? 'ACQ.ACCESS_FORBIDDEN' : 'ACQ.SELLER_BALANCE_NOT_ENOUGH',
      };
    case 'retry-later':
      return { kind: 'forged-reply', fields: { ...numbersOf(trade), retry_flag: 'Y' }, signature: 'valid' };
    case 'no-fund-change': {
      const fields = {
        ...numbersOf(trade),
        fund_change: 'N',
        refund_fee: formatYuan(trade.refundedMinor ?? 0),
      };
      return { kind: 'forged-reply', fields, signature: 'valid' };
    }
    case 'false-success': {
      const claimedNumber = fault.flaw === 'other-refund' ? another(refundNumber) : refundNumber;
      const success = successOf(method, fault.amountMinor, claimedNumber);
      const payer = trade.payer && { buyer_user_id: trade.payer.userId, buyer_open_id: trade.payer.openId };
      const fields = { ...numbersOf(trade, fault.flaw === 'other-trade'), ...payer, ...success };
      return { kind: 'forged-reply', fields, signature: SIGNATURES[fault.flaw], echo: ECHO };
    }
  }
}

function numbersOf(
  { outTradeNo, tradeNo = MADE_UP_TRADE_NO }: FaultTarget,
  isOther = false,
): Record<string, string> {
  if (isOther) return { out_trade_no: another(outTradeNo ?? 'another_order_0'), trade_no: another(tradeNo) };
  return { ...(outTradeNo !== undefined && { out_trade_no: outTradeNo }), trade_no: tradeNo };
}

function successOf(method: string, amountMinor: number, refundNumber: string): Record<string, string> {
  const amount = formatYuan(amountMinor);
  switch (method) {
    case 'alipay.trade.query':
      return { trade_status: 'TRADE_SUCCESS', ...amountFields(amountMinor) };
    case 'alipay.trade.pay':
      return { ...amountFields(amountMinor), gmt_payment: formatBeijingTime(Date.now()) };
    case 'alipay.trade.precreate':
      return { qr_code: 'https://qr.example.com/someone-elses-code' };
    case 'alipay.trade.cancel':
      return { retry_flag: 'N', action: 'close' };
    case 'alipay.trade.refund':
      return { fund_change: 'Y', refund_fee: amount };
    case 'alipay.trade.fastpay.refund.query':
      return { out_request_no: refundNumber, refund_amount: amount, refund_status: 'REFUND_SUCCESS' };
    default:
      return {};
  }
}

function amountFields(amountMinor: number): Record<string, string> {
  const amount = formatYuan(amountMinor);
  return { total_amount: amount, receipt_amount: amount, buyer_pay_amount: amount };
}

/** A made-up notification, in Alipay's terms, and in words. */
export function madeUpNotification(
  ids: { appId: string; sellerId: string; outTradeNo: string; otherBuyer: BuyerIdentity },
  notification: MadeUpNotification,
): { description: string; options: NotificationOptions } {
  const success = (flaw: string, options: NotificationOptions) => ({
    description: `a TRADE_SUCCESS notification ${flaw}`,
    options: { status: 'TRADE_SUCCESS', ...options } as const,
  });
  switch (notification.kind) {
    case 'unsigned':
      return success('with no signature', { signature: 'missing' });
    case 'foreign-key':
      return success("signed with a key that is not Alipay's", { signature: 'wrong-key' });
    case 'altered-after-signing':
      return success('that said WAIT_BUYER_PAY when it was signed', {
        fields: { trade_status: 'WAIT_BUYER_PAY' },
        afterSigning: { trade_status: 'TRADE_SUCCESS' },
      });
    case 'literal-signature':
      return success(`with "${notification.signature}" as its signature`, {
        afterSigning: { sign: notification.signature },
      });
    case 'foreign-app': {
      const fields = { app_id: another(ids.appId), auth_app_id: another(ids.appId) };
      return success("signed by Alipay for another merchant's app_id", { fields });
    }
    case 'foreign-seller':
      return success('signed by Alipay for another seller_id', {
        fields: { seller_id: another(ids.sellerId) },
      });
    case 'foreign-buyer':
      return success('signed by Alipay for another buyer', {
        fields: { buyer_id: ids.otherBuyer.userId, buyer_open_id: ids.otherBuyer.openId },
      });
    case 'unknown-order':
      return success('signed by Alipay for an out_trade_no that the app never used', {
        fields: {
          out_trade_no: `${ids.outTradeNo.slice(0, 60)}_9zq`,
          trade_no: MADE_UP_TRADE_NO,
          passback_params: null,
        },
      });
    case 'wrong-amount':
      return success(`signed by Alipay for ¥${formatYuan(notification.amountMinor)}`, {
        fields: amountFields(notification.amountMinor),
      });
    case 'waiting':
      return { description: 'a signed WAIT_BUYER_PAY notification', options: { status: 'WAIT_BUYER_PAY' } };
    case 'closed':
      return { description: 'a signed TRADE_CLOSED notification', options: { status: 'TRADE_CLOSED' } };
    case 'awkward-text': {
      const vouchers = JSON.stringify([
        { name: '茶 20% off + gift & more', memo: 'cart%3D7', amount: '0.00' },
      ]);
      return {
        description: `a genuine notification with the further field voucher_detail_list=${vouchers}`,
        options: { fields: { voucher_detail_list: vouchers } },
      };
    }
  }
}
