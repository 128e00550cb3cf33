import { sign } from 'node:crypto';
import { Refused } from '../../core/answer.js';
import { invalidParameter } from '../methods/business-fields.js';
import { unprefixedMethod, withoutPrefix } from '../methods/family.js';
import type { Call, ServerMethod, WalletMethod } from '../methods/method.js';
import { readTimeout } from '../methods/order.js';
import { signingText, withoutEmptyValues } from '../signing.js';
import type { Simulation } from '../simulation.js';
import { formatBeijingTime, MINUTE_MS } from '../time.js';
import { HOLD_PATHS, HOLD_PRODUCT_CODES, type HoldRequest } from './hold.js';
import { operationFields, payerFields } from './wire-fields.js';

export const ILLEGAL_ARGUMENT = 'ILLEGAL_ARGUMENT';
const MAX_AMOUNT_MINOR = 100_000_000 * 100;

export const appFreeze: WalletMethod = {
  caller: 'wallet',
  present(call, simulation) {
    const { account, holds } = simulation;
    const hold = withoutPrefix(ILLEGAL_ARGUMENT, () => holds.open(readRequest(call, simulation)));
    return {
      subject: hold.outOrderNo,
      title: hold.title,
      amountMinor: hold.amountMinor,
      details: { 'Deposit number': hold.outOrderNo, 'What happens': 'The amount is frozen, not paid' },
      choices: [{ id: 'confirm', label: 'Authorise hold', act: () => holds.authorise(hold) }],
      resultFields: () => ({ ...operationFields(hold, hold.operations[0]), ...payerFields(account, hold) }),
    };
  },
  overV3: unprefixedMethod(ILLEGAL_ARGUMENT, (call, simulation) => {
    readRequest(call, simulation);
    return { orderStr: orderString(call, simulation) };
  }),
};

export const codeFreeze: ServerMethod = unprefixedMethod(ILLEGAL_ARGUMENT, (call, simulation) => {
  const { account, holds } = simulation;
  const request = readRequest(call, simulation);
  const code = call.fields.required('auth_code');
  if (call.fields.optional('auth_code_type') !== 'bar_code') {
    throw invalidParameter('auth_code_type must be bar_code.');
  }
  let hold = holds.findRepeat(request);
  if (!hold) {
    const { buyerId, behaviour } = account.codes.usePaymentCode(code);
    if (behaviour === 'declined') throw new Refused('MONEY_NOT_ENOUGH', "The buyer's balance is too low.");
    hold = holds.open({ ...request, payerId: buyerId });
    if (behaviour === 'pays') holds.authorise(hold);
  }
  return {
    ...(hold.status === 'INIT' && { code: '10003', msg: ' order success pay inprocess' }),
    ...operationFields(hold, hold.operations[0]),
    ...payerFields(account, hold),
  };
});

export const voucherCreate: ServerMethod = unprefixedMethod(ILLEGAL_ARGUMENT, (call, simulation) => {
  const hold = simulation.holds.open(readRequest(call, simulation));
  const query = new URLSearchParams({ out_order_no: hold.outOrderNo });
  hold.codeValue = `${call.origin}${HOLD_PATHS.show}?${query}`;
  return {
    out_order_no: hold.outOrderNo,
    out_request_no: hold.outRequestNo,
    code_type: 'qrCode',
    code_value: hold.codeValue,
    code_url: `${call.origin}${HOLD_PATHS.image}?${query}`,
  };
});

export function readNumber({ fields }: Call, name: string): string {
  const number = fields.required(name);
  if (/^[\w-]+$/.test(number)) return number;
  throw invalidParameter(`${name} may hold only letters, digits, underscores and hyphens.`);
}

function readRequest(call: Call, { account, core }: Simulation): HoldRequest {
  const { fields } = call;
  const now = core.clock.now();
  const productCode = fields.required('product_code');
  if (!HOLD_PRODUCT_CODES.includes(productCode)) {
    throw invalidParameter(`product_code must be ${HOLD_PRODUCT_CODES.join(' or ')}.`);
  }
  const amountMinor = fields.amountMinor('amount');
  if (amountMinor > MAX_AMOUNT_MINOR) throw invalidParameter('amount may be at most 100000000.00.');
  if ((fields.optional('payee_user_id') ?? account.sellerId) !== account.sellerId) {
    throw invalidParameter('payee_user_id must be the value of ALIPAY_SELLER_ID, or left out.');
  }
  const deadline = readTimeout(fields, 'pay_timeout', now) ?? readTimeout(fields, 'timeout_express', now);
  return {
    outOrderNo: readNumber(call, 'out_order_no'),
    outRequestNo: readNumber(call, 'out_request_no'),
    method: call.method,
    productCode,
    title: fields.required('order_title', 100),
    amountMinor,
    payerId: account.buyerId,
    notifyUrl: call.notifyUrl,
    authoriseBefore: deadline ?? now + 15 * MINUTE_MS,
  };
}

/** The string that the merchant could have signed itself. */
function orderString(call: Call, { account, core }: Simulation): string {
  const parameters = withoutEmptyValues({
    app_id: account.appId,
    method: call.method,
    charset: 'utf-8',
    sign_type: 'RSA2',
    version: '1.0',
    timestamp: formatBeijingTime(core.clock.now()),
    notify_url: call.notifyUrl,
    biz_content: JSON.stringify(call.fields),
  });
  const signature = sign('sha256', Buffer.from(signingText(parameters)), account.keys.app.privateKey);
  return new URLSearchParams({ ...parameters, sign: signature.toString('base64') }).toString();
}
