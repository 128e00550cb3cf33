import { clip } from '../../../support/text.js';
import { Refused } from '../../core/answer.js';
import { confirmFulfilment, verifyPayment } from '../a2m/methods.js';
import { agreementQuery, modifyPlan, unsign } from '../agreements/server-methods.js';
import { PAGE_SIGN, pageSign } from '../agreements/signing-methods.js';
import { billUrlQuery } from '../bills/method.js';
import { certificateDownload } from '../certificates/method.js';
import { appFreeze, codeFreeze, voucherCreate } from '../holds/freeze-methods.js';
import { operationCancel, operationQuery, unfreeze } from '../holds/operation-methods.js';
import { appPay } from './app-pay.js';
import { cancel } from './cancel.js';
import type { Method } from './method.js';
import { create, oauthToken } from './mini-program.js';
import { pagePay } from './page-pay.js';
import { precreate } from './precreate.js';
import { close, query, refund, refundQuery } from './trade-methods.js';
import { tradePay } from './trade-pay.js';
import { wapPay } from './wap-pay.js';

/** Everything the simulator serves, on both protocols. A new product is a new row. */
export const METHODS: ReadonlyMap<string, Method> = new Map<string, Method>([
  ['alipay.trade.page.pay', pagePay],
  ['alipay.trade.app.pay', appPay],
  ['alipay.trade.wap.pay', wapPay],
  ['alipay.trade.create', create],
  ['alipay.system.oauth.token', oauthToken],
  ['alipay.trade.precreate', precreate],
  ['alipay.trade.pay', tradePay],
  ['alipay.trade.query', query],
  ['alipay.trade.close', close],
  ['alipay.trade.cancel', cancel],
  ['alipay.trade.refund', refund],
  ['alipay.trade.fastpay.refund.query', refundQuery],
  ['alipay.data.dataservice.bill.downloadurl.query', billUrlQuery],
  ['alipay.open.app.alipaycert.download', certificateDownload],
  ['alipay.fund.auth.order.app.freeze', appFreeze],
  ['alipay.fund.auth.order.freeze', codeFreeze],
  ['alipay.fund.auth.order.voucher.create', voucherCreate],
  ['alipay.fund.auth.operation.detail.query', operationQuery],
  ['alipay.fund.auth.order.unfreeze', unfreeze],
  ['alipay.fund.auth.operation.cancel', operationCancel],
  [PAGE_SIGN, pageSign],
  ['alipay.user.agreement.query', agreementQuery],
  ['alipay.user.agreement.unsign', unsign],
  ['alipay.user.agreement.executionplan.modify', modifyPlan],
  ['alipay.aipay.agent.payment.verify', verifyPayment],
  ['alipay.aipay.agent.fulfillment.confirm', confirmFulfilment],
]);

export const SERVER_OPERATIONS: readonly string[] = [...METHODS]
  .filter(([, method]) => method.caller === 'server' || 'overV3' in method)
  .map(([name]) => name);

export function isQueryMethod(name: string): boolean {
  return name.endsWith('.query');
}

export function requireMethod(name: string): Method {
  if (name === '') throw new Refused('isv.missing-method', 'The request names no method.');
  const method = METHODS.get(name);
  if (method) return method;
  throw new Refused(
    'isv.invalid-method',
    `This simulator does not support ${clip(name, 80)}. It supports ${[...METHODS.keys()].join(', ')}.`,
  );
}
