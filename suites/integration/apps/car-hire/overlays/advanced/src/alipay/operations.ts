// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Hold, Operation } from '../domain/hold.ts';
import { Money } from '../domain/money.ts';
import { type AlipayClient, type Answer, type Fields, PRODUCT_CODE } from './client.ts';

export type Outcome = 'done' | 'refused' | 'unknown';

function capture(alipay: AlipayClient, authNo: string, operation: Operation): Promise<Answer> {
  return alipay.call('alipay.trade.pay', {
    auth_no: authNo,
    out_trade_no: operation.requestNo,
    total_amount: operation.amount.toYuan(),
    subject: 'Car hire charges',
    product_code: PRODUCT_CODE,
    // The rest is released by an operation of its own, which the books can follow.
    auth_confirm_mode: 'NOT_COMPLETE',
  });
}

function release(alipay: AlipayClient, authNo: string, operation: Operation): Promise<Answer> {
  return alipay.call('alipay.fund.auth.order.unfreeze', {
    auth_no: authNo,
    out_request_no: operation.requestNo,
    amount: operation.amount.toYuan(),
    remark: 'Car hire deposit',
  });
}

function isCaptured(fields: Fields, { requestNo, amount }: Operation): boolean {
  return fields.out_trade_no === requestNo && amount.equals(Money.parse(fields.total_amount));
}

function hasSucceeded(fields: Fields, { requestNo, amount }: Operation): boolean {
  const isThisOne = fields.out_request_no === requestNo && amount.equals(Money.parse(fields.amount));
  return isThisOne && fields.status === 'SUCCESS';
}

/** Safe to repeat: Alipay moves money once for each number. */
export async function sendOperation(
  alipay: AlipayClient,
  hold: Hold,
  operation: Operation,
): Promise<Outcome> {
  const { authNo } = hold;
  if (!authNo) throw new Error(`Hold ${hold.orderNo} was never frozen.`);
  const [send, isProof] = operation.kind === 'capture' ? [capture, isCaptured] : [release, hasSucceeded];
  const answer = await send(alipay, authNo, operation);
  if (answer.kind === 'unknown') return 'unknown';
  if (answer.kind === 'ok') return isProof(answer.fields, operation) ? 'done' : 'unknown';

  // A repeat of a capture that worked is refused too.
  const query = { auth_no: authNo, out_request_no: operation.requestNo };
  const earlier = await alipay.call('alipay.fund.auth.operation.detail.query', query);
  if (earlier.kind === 'ok' && hasSucceeded(earlier.fields, operation)) return 'done';
  return earlier.kind === 'refused' && earlier.code === 'AUTH_OPERATION_NOT_EXIST' ? 'refused' : 'unknown';
}
