import { presentPayAndSign } from '../agreements/signing-methods.js';
import { paymentPrompt } from '../wallet/payment-prompt.js';
import type { WalletMethod } from './method.js';
import { readOrder } from './order.js';

export const appPay: WalletMethod = {
  caller: 'wallet',
  present(call, simulation) {
    if (call.fields.has('agreement_sign_params')) return presentPayAndSign(call, simulation);
    const product = { codes: ['QUICK_MSECURITY_PAY'], isCodeOptional: true };
    const order = readOrder(call, product, simulation.core.clock.now());
    return paymentPrompt(simulation, simulation.trades.open(order));
  },
};
