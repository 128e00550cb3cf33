import { api } from '../api.js';
import { changeSeatsLink, summary, ticketCard } from '../booking-parts.js';
import { button, show } from '../ui.js';

function draw(booking) {
  const release = async () => draw(await api('POST', `/bookings/${booking.reference}/release`));
  show(
    summary(booking),
    booking.tickets.map(ticketCard),
    booking.status === 'held' && [changeSeatsLink(booking), button('Release seats', release, 'quiet')],
  );
}

export async function open(reference) {
  draw(await api('GET', `/bookings/${reference}`));
}
