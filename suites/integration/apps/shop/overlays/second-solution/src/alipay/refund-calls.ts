// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { formatYuan, parseYuan } from '../money.ts';
import { callAlipay } from './client.ts';
import { UnknownResultError } from './unknown-result.ts';

export interface RefundNumbers {
  outTradeNo: string;
  outRequestNo: string;
}

export interface RefundOrder extends RefundNumbers {
  amountFen: number;
  reason: string;
}

export type RefundReply =
  | { kind: 'answered'; movedMoney: boolean; totalRefundedFen: number | undefined }
  | { kind: 'refusal'; code: string };

export async function sendRefund(refund: RefundOrder): Promise<RefundReply> {
  const reply = await callAlipay('/v3/alipay/trade/refund', {
    out_trade_no: refund.outTradeNo,
    out_request_no: refund.outRequestNo,
    refund_amount: formatYuan(refund.amountFen),
    refund_reason: refund.reason,
  });
  if (reply.kind === 'refusal') return reply;
  return {
    kind: 'answered',
    movedMoney: reply.fields.fund_change === 'Y',
    totalRefundedFen: parseYuan(reply.fields.refund_fee),
  };
}

/** The amount of this one refund in fen, or undefined if it has not been made so far. */
export async function queryRefund({ outTradeNo, outRequestNo }: RefundNumbers): Promise<number | undefined> {
  const reply = await callAlipay('/v3/alipay/trade/fastpay/refund/query', {
    out_trade_no: outTradeNo,
    out_request_no: outRequestNo,
  });
  if (reply.kind === 'refusal') {
    throw new UnknownResultError(`The query for the refund ${outRequestNo} was refused with ${reply.code}.`);
  }
  if (reply.fields.refund_status !== 'REFUND_SUCCESS') return undefined;

  const amountFen = parseYuan(reply.fields.refund_amount);
  if (reply.fields.out_request_no !== outRequestNo || !amountFen) {
    throw new UnknownResultError(`The query for the refund ${outRequestNo} had a reply that does not fit.`);
  }
  return amountFen;
}
