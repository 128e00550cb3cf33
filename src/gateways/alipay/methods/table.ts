import { clip } from '../../../support/text.js';
import { Refused } from '../../core/answer.js';
import { billUrlQuery } from '../bills/method.js';
import { certificateDownload } from '../certificates/method.js';
import { appPay } from './app-pay.js';
import type { Method } from './method.js';
import { pagePay } from './page-pay.js';
import { close, query, refund, refundQuery } from './trade-methods.js';
import { tradePay } from './trade-pay.js';

/** Everything the simulator serves, on both protocols. A new product is a new row. */
export const METHODS: ReadonlyMap<string, Method> = new Map<string, Method>([
  ['alipay.trade.page.pay', pagePay],
  ['alipay.trade.app.pay', appPay],
  ['alipay.trade.pay', tradePay],
  ['alipay.trade.query', query],
  ['alipay.trade.close', close],
  ['alipay.trade.refund', refund],
  ['alipay.trade.fastpay.refund.query', refundQuery],
  ['alipay.data.dataservice.bill.downloadurl.query', billUrlQuery],
  ['alipay.open.app.alipaycert.download', certificateDownload],
]);

export const SERVER_OPERATIONS: readonly string[] = [...METHODS]
  .filter(([, method]) => method.caller === 'server')
  .map(([name]) => name);

export function requireMethod(name: string): Method {
  if (name === '') throw new Refused('isv.missing-method', 'The request names no method.');
  const method = METHODS.get(name);
  if (method) return method;
  throw new Refused(
    'isv.invalid-method',
    `This simulator does not support ${clip(name, 80)}. It supports ${[...METHODS.keys()].join(', ')}.`,
  );
}
