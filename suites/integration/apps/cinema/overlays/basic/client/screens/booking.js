// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { api } from '../api.js';
import { changeSeatsLink, summary, ticketCard } from '../booking-parts.js';
import { button, show } from '../ui.js';
import { payInWallet, resultBanner } from '../wallet.js';

function draw(booking, result) {
  const release = async () => draw(await api('POST', `/bookings/${booking.reference}/release`));
  const isOpen = booking.status === 'held' && result !== 'processing';
  show(
    result && resultBanner(result),
    summary(booking),
    booking.tickets.map(ticketCard),
    isOpen && [
      button('Pay with Alipay', () => payInWallet(booking, draw)),
      changeSeatsLink(booking),
      button('Release seats', release, 'quiet'),
    ],
  );
}

export async function open(reference) {
  draw(await api('GET', `/bookings/${reference}`));
}
