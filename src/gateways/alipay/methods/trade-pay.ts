import { charge } from '../agreements/server-methods.js';
import { capture } from '../holds/operation-methods.js';
import { payByBarcode } from './barcode-pay.js';
import { invalidParameter } from './business-fields.js';
import type { ServerMethod } from './method.js';

/** `alipay.trade.pay` serves several products. The first of these fields that a call has says which. */
const WAYS_TO_PAY: readonly [field: string, run: ServerMethod['run']][] = [
  ['auth_no', capture],
  ['agreement_params', charge],
  ['auth_code', payByBarcode],
];

export const tradePay: ServerMethod = {
  caller: 'server',
  verb: 'POST',
  run(call, simulation) {
    const way = WAYS_TO_PAY.find(([field]) => call.fields.has(field));
    if (way) return way[1](call, simulation);
    throw invalidParameter(`One of these is required: ${WAYS_TO_PAY.map(([field]) => field).join(', ')}.`);
  },
};
