// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { callAlipay } from './client.ts';
import { readTradeReport, type TradeReport } from './trade-report.ts';
import { UnknownResultError } from './unknown-result.ts';

/** `not_waiting` is a trade that is either paid or closed already. Only a query tells which. */
export type CloseResult = 'closed' | 'not_opened' | 'not_waiting';

export async function queryTrade(outTradeNo: string): Promise<TradeReport | 'not_opened'> {
  const reply = await callAlipay('/v3/alipay/trade/query', { out_trade_no: outTradeNo });
  if (reply.kind === 'refusal') {
    if (reply.code === 'ACQ.TRADE_NOT_EXIST') return 'not_opened';
    throw new UnknownResultError(`The query for ${outTradeNo} was refused with ${reply.code}.`);
  }
  const report = readTradeReport(reply.fields);
  if (!report) throw new UnknownResultError(`The query for ${outTradeNo} had an incomplete reply.`);
  return report;
}

export async function closeTrade(outTradeNo: string): Promise<CloseResult> {
  const reply = await callAlipay('/v3/alipay/trade/close', { out_trade_no: outTradeNo });
  if (reply.kind === 'success') return 'closed';
  if (reply.code === 'ACQ.TRADE_NOT_EXIST') return 'not_opened';
  if (reply.code === 'ACQ.TRADE_STATUS_ERROR') return 'not_waiting';
  throw new UnknownResultError(`Closing ${outTradeNo} was refused with ${reply.code}.`);
}
