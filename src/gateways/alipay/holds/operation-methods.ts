import { Refused } from '../../core/answer.js';
import { payReply } from '../methods/barcode-pay.js';
import { type BusinessFields, invalidParameter } from '../methods/business-fields.js';
import { unprefixedMethod } from '../methods/family.js';
import type { Call, ServerMethod } from '../methods/method.js';
import { readOrder } from '../methods/order.js';
import type { Simulation } from '../simulation.js';
import { ILLEGAL_ARGUMENT, readNumber } from './freeze-methods.js';
import { HOLD_PRODUCT_CODES, type Hold, type HoldOperation } from './hold.js';
import { type HoldBook, requireCapturable, requireHold } from './hold-book.js';
import { detailFields, holdIds, operationFields } from './wire-fields.js';

export const operationQuery: ServerMethod = unprefixedMethod(ILLEGAL_ARGUMENT, ({ fields }, simulation) => {
  const hold = requireHold(findHold(fields, simulation.holds));
  const operation = requireOperation(fields, hold);
  return { ...detailFields(simulation.account, hold, operation), order_status: hold.status };
});

export const unfreeze: ServerMethod = unprefixedMethod(ILLEGAL_ARGUMENT, (call, { holds }) => {
  const outRequestNo = readNumber(call, 'out_request_no');
  const amountMinor = call.fields.amountMinor('amount');
  call.fields.required('remark', 100);
  const hold = requireHold(holds.byAuthNo(call.fields.required('auth_no')));
  return operationFields(hold, holds.unfreeze(hold, outRequestNo, amountMinor, call.notifyUrl));
});

export const operationCancel: ServerMethod = unprefixedMethod(ILLEGAL_ARGUMENT, (call, { holds }) => {
  const { fields } = call;
  fields.required('remark', 100);
  const found = findHold(fields, holds);
  if (!found && !fields.has('auth_no')) {
    const ids = {
      out_order_no: fields.required('out_order_no'),
      out_request_no: fields.required('out_request_no'),
    };
    holds.cancelUnseen(ids.out_order_no);
    return { ...ids, action: 'close' };
  }
  const hold = requireHold(found);
  const operation = requireOperation(fields, hold);
  if (operation.type !== 'FREEZE') throw invalidParameter('Only a freeze can be cancelled.');
  return { ...holdIds(hold, operation), action: holds.cancel(hold, call.notifyUrl) };
});

/** `alipay.trade.pay` with an auth_no. */
export function capture(call: Call, simulation: Simulation): Record<string, unknown> {
  const { account, core, holds, trades } = simulation;
  const { fields } = call;
  const order = readOrder(call, { codes: HOLD_PRODUCT_CODES }, core.clock.now());
  const mode = fields.optional('auth_confirm_mode') ?? 'NOT_COMPLETE';
  if (mode !== 'COMPLETE' && mode !== 'NOT_COMPLETE') {
    throw invalidParameter('auth_confirm_mode must be COMPLETE or NOT_COMPLETE.');
  }
  // Before the hold's state, because the capture being repeated may be the one that finished it.
  trades.reusable(order);
  const hold = holds.byAuthNo(fields.required('auth_no'));
  if (!hold) throw new Refused('ACQ.AUTH_NO_ERROR', 'No hold has this auth_no.');
  if (order.productCode !== hold.productCode) {
    throw new Refused('ACQ.PRE_AUTH_PROD_CODE_INCONSISTENT', `This hold was frozen as ${hold.productCode}.`);
  }
  if ((fields.optional('buyer_id') ?? hold.payerId) !== hold.payerId) {
    throw new Refused('ACQ.TRADE_BUYER_NOT_MATCH', "buyer_id must be the hold's payer_user_id, or left out.");
  }
  if ((fields.optional('seller_id') ?? account.sellerId) !== account.sellerId) {
    throw invalidParameter('seller_id must be the value of ALIPAY_SELLER_ID, or left out.');
  }
  requireCapturable(hold, order.totalMinor);
  const trade = trades.open({ ...order, buyerId: hold.payerId });
  trades.pay(trade, 0);
  holds.capture(hold, trade.outTradeNo, trade.totalMinor, mode === 'COMPLETE');
  return payReply(trade, simulation);
}

function findHold(fields: BusinessFields, holds: HoldBook): Hold | undefined {
  if (!fields.has('operation_id') && !fields.has('out_request_no')) {
    throw invalidParameter('Either operation_id or out_request_no is required.');
  }
  if (fields.has('auth_no')) return holds.byAuthNo(fields.required('auth_no'));
  if (fields.has('out_order_no')) return holds.byOutOrderNo(fields.required('out_order_no'));
  throw invalidParameter('Either auth_no or out_order_no is required.');
}

function requireOperation(fields: BusinessFields, hold: Hold): HoldOperation {
  const operationId = fields.optional('operation_id');
  const outRequestNo = fields.optional('out_request_no');
  const type = fields.optional('operation_type');
  const operation = hold.operations
    .filter((each) => type === undefined || each.type === type)
    .find((each) => (operationId ? each.operationId === operationId : each.outRequestNo === outRequestNo));
  if (operation) return operation;
  throw new Refused('AUTH_OPERATION_NOT_EXIST', 'This hold has no such operation.');
}
