import { api } from './api.js';
import { element } from './ui.js';

const RESULT_TEXT = {
  paid: 'Paid. Here are your tickets.',
  failed: 'The payment failed.',
};

export function resultBanner(result) {
  return element('p', { class: 'card', role: 'status', 'data-payment-result': result }, RESULT_TEXT[result]);
}

export async function payInWallet(booking, draw) {
  const path = `/bookings/${booking.reference}/payment`;
  const { orderString } = await api('POST', path);
  const { resultStatus, result } = await window.AlipayBridge.pay(orderString);
  const latest = await api('POST', `${path}/check`, { resultStatus, result });
  draw(latest, resultStatus === '9000' ? 'paid' : 'failed');
}
