import { Refused, withChanges } from '../../core/answer.js';
import { payReply } from '../methods/barcode-pay.js';
import type { BusinessFields } from '../methods/business-fields.js';
import { unprefixedMethod } from '../methods/family.js';
import type { Call, ServerMethod } from '../methods/method.js';
import { readOrder } from '../methods/order.js';
import type { Simulation } from '../simulation.js';
import { AGREEMENT_PRODUCT_CODES, type Agreement } from './agreement.js';
import { type AgreementBook, onceSigned } from './agreement-book.js';
import { agreementFields } from './wire-fields.js';

const INVALID = 'INVALID_PARAMETER';
const NOT_FOUND = 'The buyer has signed no such agreement.';

export const agreementQuery: ServerMethod = unprefixedMethod(
  INVALID,
  ({ fields }, { account, agreements }) => {
    const agreement = findAgreement(fields, agreements);
    if (!agreement) throw new Refused('USER_AGREEMENT_NOT_EXIST', NOT_FOUND);
    if (agreement.status === 'UNSIGN')
      throw new Refused('AGREEMENT_HAS_UNSIGNED', 'This agreement has ended.');
    return { ...agreementFields(account, agreement), principal_id: account.buyerId };
  },
  'GET',
);

export const unsign: ServerMethod = unprefixedMethod(INVALID, (call, { agreements }) => {
  const agreement = findAgreement(call.fields, agreements);
  if (!agreement) throw new Refused('AGREEMENT_NOT_EXIST', NOT_FOUND);
  agreements.unsign(agreement, call.notifyUrl);
  return {};
});

export const modifyPlan: ServerMethod = unprefixedMethod(INVALID, ({ fields }, { agreements }) => {
  const agreement = agreements.byAgreementNo(fields.required('agreement_no'));
  if (agreement?.status !== 'NORMAL')
    throw new Refused('ILLEGAL_AGREEMENT', 'No such agreement is in force.');
  agreements.postpone(agreement, fields.required('deduct_time'));
  return { agreement_no: agreement.agreementNo, deduct_time: agreement.nextDueDate };
});

/** `alipay.trade.pay` with agreement_params. */
export function charge(call: Call, simulation: Simulation): Record<string, unknown> {
  const { agreements, core, trades } = simulation;
  const order = readOrder(call, { codes: AGREEMENT_PRODUCT_CODES }, core.clock.now());
  const agreementNo = call.fields.nested('agreement_params').required('agreement_no');
  const waiting = trades.reusable(order);
  const agreement = onceSigned(agreements.byAgreementNo(agreementNo));
  if (!agreement) throw new Refused('ACQ.AGREEMENT_NOT_EXIST', NOT_FOUND);
  if (waiting && agreement.charges.at(-1)?.outTradeNo === waiting.outTradeNo) {
    return { ...payReply(waiting, simulation), async_payment_mode: 'NORMAL_ASYNC_PAY' };
  }
  if (waiting) throw new Refused('ACQ.CONTEXT_INCONSISTENT', 'This out_trade_no belongs to another order.');
  agreements.requireChargeable(agreement, order.totalMinor);

  const outcome = agreement.chargeOutcome;
  const isAsync = call.fields.flag('is_async_pay');
  if (outcome === 'declined' && !isAsync) {
    throw new Refused('ACQ.BUYER_BALANCE_NOT_ENOUGH', "The buyer's balance is too low.");
  }
  const trade = trades.open(order);
  agreement.charges.push({ outTradeNo: trade.outTradeNo, amountMinor: trade.totalMinor, status: 'pending' });
  const undecided = { ...payReply(trade, simulation), async_payment_mode: 'NORMAL_ASYNC_PAY' };
  if (outcome === 'accepted') return withChanges<unknown>(undecided, { code: null, msg: null });
  if (outcome === 'paid') trades.pay(trade, 0);
  if (outcome === 'declined') trades.close(trade);
  if (isAsync || outcome === 'pending') return undecided;
  return { ...payReply(trade, simulation), async_payment_mode: 'SYNC_DIRECT_PAY' };
}

function findAgreement(fields: BusinessFields, agreements: AgreementBook): Agreement | undefined {
  if (fields.has('agreement_no'))
    return onceSigned(agreements.byAgreementNo(fields.required('agreement_no')));
  const agreement = onceSigned(agreements.byExternalNo(fields.required('external_agreement_no')));
  const productCode = fields.required('personal_product_code');
  const scene = fields.required('sign_scene');
  return agreement?.personalProductCode === productCode && agreement.signScene === scene
    ? agreement
    : undefined;
}
