// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Hold } from '../domain/hold.ts';
import { Money } from '../domain/money.ts';
import { type AlipayClient, type Fields, PRODUCT_CODE } from './client.ts';

export type Standing =
  | { kind: 'frozen'; authNo: string }
  /** `over`: it timed out or was cancelled, or nothing is left of it. */
  | { kind: 'waiting' | 'over' | 'unknown' };

function numbersOf(hold: Hold): Record<string, string> {
  return { out_order_no: hold.orderNo, out_request_no: hold.requestNo };
}

function isAboutFreeze(fields: Fields, hold: Hold): boolean {
  return fields.out_order_no === hold.orderNo && fields.out_request_no === hold.requestNo;
}

/** The `auth_no`, if a verified notification or reply says that this very hold was frozen in full. */
export function provenAuthNo(fields: Fields, hold: Hold): string | undefined {
  if (!isAboutFreeze(fields, hold)) return undefined;
  if (fields.operation_type !== 'FREEZE' || fields.status !== 'SUCCESS') return undefined;
  if (!hold.amount.equals(Money.parse(fields.amount))) return undefined;
  return fields.auth_no;
}

/** The link for the customer's QR code. The call can be repeated, and gives the same hold. */
export async function createVoucher(
  alipay: AlipayClient,
  hold: Hold,
  title: string,
): Promise<string | undefined> {
  const answer = await alipay.call('alipay.fund.auth.order.voucher.create', {
    ...numbersOf(hold),
    order_title: title,
    amount: hold.amount.toYuan(),
    product_code: PRODUCT_CODE,
    payee_user_id: alipay.requireAccount().sellerId,
    pay_timeout: '15m',
  });
  if (answer.kind !== 'ok' || !isAboutFreeze(answer.fields, hold) || !answer.fields.code_value)
    return undefined;
  return `alipays://platformapi/startapp?appId=20000067&url=${encodeURIComponent(answer.fields.code_value)}`;
}

export async function queryFreeze(alipay: AlipayClient, hold: Hold): Promise<Standing> {
  const answer = await alipay.call('alipay.fund.auth.operation.detail.query', numbersOf(hold));
  // The call that creates it has not arrived, and still might.
  if (answer.kind === 'refused' && answer.code === 'AUTH_ORDER_NOT_EXIST') return { kind: 'waiting' };
  if (answer.kind !== 'ok' || !isAboutFreeze(answer.fields, hold)) return { kind: 'unknown' };
  const status = answer.fields.order_status;
  if (status === 'INIT') return { kind: 'waiting' };
  if (status === 'CLOSED' || status === 'FINISH') return { kind: 'over' };
  const authNo = provenAuthNo(answer.fields, hold);
  return status === 'AUTHORIZED' && authNo ? { kind: 'frozen', authNo } : { kind: 'unknown' };
}

/** Only for a freeze that is not known to have worked. True once nothing is, or can be, frozen. */
export async function cancelFreeze(alipay: AlipayClient, hold: Hold): Promise<boolean> {
  const request = { ...numbersOf(hold), remark: 'The deposit is no longer needed' };
  const answer = await alipay.call('alipay.fund.auth.operation.cancel', request);
  return answer.kind === 'ok' && isAboutFreeze(answer.fields, hold);
}
