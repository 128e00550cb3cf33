import { type BusinessFields, invalidParameter } from '../methods/business-fields.js';
import { withoutPrefix } from '../methods/family.js';
import type { Call, WalletMethod } from '../methods/method.js';
import { readOrder } from '../methods/order.js';
import { formatYuan } from '../money.js';
import type { Simulation } from '../simulation.js';
import { paymentPrompt } from '../wallet/payment-prompt.js';
import type { Prompt } from '../wallet/prompt.js';
import {
  AGREEMENT_PRODUCT_CODES,
  type Agreement,
  type AgreementRequest,
  type PeriodRule,
} from './agreement.js';
import { canBeDue } from './schedule.js';
import { agreementFields } from './wire-fields.js';

export const PAGE_SIGN = 'alipay.user.agreement.page.sign';
const PERSONAL_PRODUCT_CODES = ['CYCLE_PAY_AUTH_P', 'GENERAL_WITHHOLDING_P'];
const SHORTEST_PERIOD_DAYS = 7;

export const pageSign: WalletMethod = {
  caller: 'wallet',
  present(call, { account, agreements }) {
    const request = withoutPrefix('INVALID_PARAMETER', () => readRequest(call, call.fields));
    const agreement = agreements.offer(request);
    return {
      subject: agreement.externalAgreementNo,
      title: 'Allow recurring charges',
      details: termsOf(agreement),
      choices: [{ id: 'confirm', label: 'Sign agreement', act: () => agreements.sign(agreement, 'NORMAL') }],
      successCode: '7000',
      resultFields: () => ({ ...agreementFields(account, agreement), alipay_user_id: account.buyerId }),
    };
  },
};

/** `alipay.trade.app.pay` with agreement_sign_params. */
export function presentPayAndSign(call: Call, simulation: Simulation): Prompt {
  const { agreements, core, trades } = simulation;
  const product = { codes: ['QUICK_MSECURITY_PAY', ...AGREEMENT_PRODUCT_CODES], isCodeOptional: true };
  const order = readOrder(call, product, core.clock.now());
  const fields = call.fields.nested('agreement_sign_params');
  const request = {
    ...readRequest(call, fields),
    notifyUrl: fields.optional('sign_notify_url', 512),
    outTradeNo: order.outTradeNo,
  };
  agreements.requireOfferable(request);
  const trade = trades.open(order);
  const agreement = agreements.offer(request);
  const payment = paymentPrompt(simulation, trade);
  const [pay] = payment.choices;
  const payAndSign = (): void => {
    agreements.requireOfferable(request);
    pay.act();
    agreements.sign(agreement, 'NORMAL');
  };
  return {
    ...payment,
    details: { ...payment.details, ...termsOf(agreement) },
    choices: [
      { id: 'confirm', label: 'Pay and sign', act: payAndSign },
      { id: 'pay-only', label: 'Pay without signing', act: pay.act },
    ],
  };
}

/** The terms in words, for the buyer. */
export function termsOf({ externalAgreementNo, nextDueDate, rule }: Agreement): Record<string, string> {
  const unit = rule.periodType.toLowerCase();
  return {
    Agreement: externalAgreementNo,
    'Each charge': `up to ¥${formatYuan(rule.singleLimitMinor)}`,
    'How often': rule.period === 1 ? `every ${unit}` : `every ${rule.period} ${unit}s`,
    'Next due': nextDueDate,
    ...(rule.totalLimitMinor !== undefined && { 'In total': `up to ¥${formatYuan(rule.totalLimitMinor)}` }),
    ...(rule.countLimit !== undefined && { 'Number of charges': `up to ${rule.countLimit}` }),
  };
}

function readRequest(call: Call, fields: BusinessFields): AgreementRequest {
  const externalAgreementNo = fields.required('external_agreement_no', 32);
  if (!/^[A-Za-z0-9]+$/.test(externalAgreementNo)) {
    throw invalidParameter('external_agreement_no may hold only letters and digits.');
  }
  fields.nested('access_params').required('channel');
  return {
    externalAgreementNo,
    method: call.method,
    productCode: fields.has('product_code')
      ? oneOf(fields, 'product_code', AGREEMENT_PRODUCT_CODES)
      : 'GENERAL_WITHHOLDING',
    personalProductCode: oneOf(fields, 'personal_product_code', PERSONAL_PRODUCT_CODES),
    signScene: fields.required('sign_scene'),
    rule: readRule(fields.nested('period_rule_params')),
    notifyUrl: call.notifyUrl,
    returnUrl: call.returnUrl,
    outTradeNo: undefined,
  };
}

function readRule(fields: BusinessFields): PeriodRule {
  const periodType = oneOf(fields, 'period_type', ['DAY', 'MONTH'] as const);
  const period = readCount(fields, 'period');
  if (periodType === 'DAY' && period < SHORTEST_PERIOD_DAYS) {
    throw invalidParameter(`A period in days must be ${SHORTEST_PERIOD_DAYS} or more.`);
  }
  const firstDueDate = fields.required('execute_time');
  if (!canBeDue(firstDueDate, periodType)) {
    throw invalidParameter('execute_time must be yyyy-MM-dd, and no later than the 28th for MONTH.');
  }
  return {
    periodType,
    period,
    firstDueDate,
    singleLimitMinor: fields.amountMinor('single_amount'),
    totalLimitMinor: fields.has('total_amount') ? fields.amountMinor('total_amount') : undefined,
    countLimit: fields.has('total_payments') ? readCount(fields, 'total_payments') : undefined,
  };
}

function readCount(fields: BusinessFields, name: string): number {
  const text = fields.required(name);
  if (/^[1-9]\d{0,3}$/.test(text)) return Number(text);
  throw invalidParameter(`${name} must be a whole number from 1 to 9999.`);
}

function oneOf<Value extends string>(fields: BusinessFields, name: string, values: readonly Value[]): Value {
  const text = fields.required(name);
  const value = values.find((candidate) => candidate === text);
  if (value) return value;
  throw invalidParameter(`${name} must be ${values.join(' or ')}.`);
}
