import { Refused } from '../../core/answer.js';
import { unprefixedMethod } from '../methods/family.js';
import type { ServerMethod } from '../methods/method.js';
import { formatYuan } from '../money.js';

const MAX_PROOF_LENGTH = 4096;

export const verifyPayment: ServerMethod = unprefixedMethod('INVALID_PARAMETER', ({ fields }, simulation) => {
  const tradeNo = fields.required('trade_no');
  const payment = simulation.agentPayments.byProof(fields.required('payment_proof', MAX_PROOF_LENGTH));
  const session = fields.optional('client_session', MAX_PROOF_LENGTH) ?? payment?.clientSession;
  if (payment?.tradeNo !== tradeNo || payment.clientSession !== session) {
    return { active: false, trade_no: tradeNo };
  }
  return {
    active: simulation.agentPayments.isActive(payment),
    amount: formatYuan(payment.amountMinor),
    out_trade_no: payment.outTradeNo,
    resource_id: payment.resourceId,
    trade_no: tradeNo,
  };
});

export const confirmFulfilment: ServerMethod = unprefixedMethod(
  'INVALID_PARAMETER',
  ({ fields }, simulation) => {
    const { agentPayments } = simulation;
    const payment = agentPayments.byTradeNo(fields.required('trade_no'));
    if (!payment || !agentPayments.isForThisService(payment)) {
      throw new Refused('TRADE_NOT_EXIST', 'No agent has paid this service under this trade_no.');
    }
    payment.confirmations += 1;
    return { trade_no: payment.tradeNo };
  },
);
