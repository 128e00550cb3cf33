// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { api } from './api.js';
import { element } from './ui.js';

const POLL_MS = 2000;
const MAX_POLLS = 30;

/** What to say while the server knows of no payment. Any other code may yet turn out to be one. */
const UNPAID_RESULTS = { 4000: 'failed', 6001: 'cancelled' };

const RESULT_TEXT = {
  paid: 'Paid. Here are your tickets.',
  cancelled: 'You cancelled the payment.',
  failed: 'The payment failed. You can try again.',
  processing: 'We are waiting to hear from Alipay. Please do not pay again.',
};

export function resultBanner(result) {
  return element('p', { class: 'card', role: 'status', 'data-payment-result': result }, RESULT_TEXT[result]);
}

/** Opens the wallet, and then calls `draw` with the booking and the result until that is known. */
export async function payInWallet(booking, draw) {
  const path = `/bookings/${booking.reference}/payment`;
  const { orderString } = await api('POST', path);
  const { resultStatus } = await window.AlipayBridge.pay(orderString);

  let latest = booking;
  for (let poll = 0; poll < MAX_POLLS; poll++) {
    latest = await api('POST', `${path}/check`).catch(() => latest);
    const isPaid = latest.receivedFen > 0;
    if (!isPaid && latest.status !== 'held') return draw(latest);
    const result = isPaid ? 'paid' : (UNPAID_RESULTS[resultStatus] ?? 'processing');
    draw(latest, result);
    if (result !== 'processing') return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
