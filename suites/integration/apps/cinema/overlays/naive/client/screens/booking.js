import { api } from '../api.js';
import { changeSeatsLink, summary, ticketCard } from '../booking-parts.js';
import { button, note, show, yuan } from '../ui.js';
import { payInWallet, resultBanner } from '../wallet.js';

function returnableTicket(booking, ticket) {
  const giveBack = async () =>
    draw(await api('POST', `/bookings/${booking.reference}/seats/${ticket.seat}/return`));
  const card = ticketCard(ticket);
  if (booking.tender === 'alipay' && ticket.status === 'valid') {
    card.append(button(`Return for ${yuan(ticket.priceFen)}`, giveBack, 'quiet'));
  }
  return card;
}

function draw(booking, result) {
  const release = async () => draw(await api('POST', `/bookings/${booking.reference}/release`));
  const isOpen = booking.status === 'held' && result !== 'processing';
  show(
    result && resultBanner(result),
    summary(booking),
    booking.returnedFen > 0 && note(`${yuan(booking.returnedFen)} has been refunded.`),
    booking.tickets.map((ticket) => returnableTicket(booking, ticket)),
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
