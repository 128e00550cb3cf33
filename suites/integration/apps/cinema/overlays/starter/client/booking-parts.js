import { element, line, note, when, yuan } from './ui.js';

const STATUS_TEXT = {
  held: 'Seats held',
  confirmed: 'Confirmed',
  admitted: 'Enjoy the film',
  released: 'Seats released',
  lapsed: 'The hold ran out',
  refunded: 'Refunded',
};

export function summary(booking) {
  return element(
    'section',
    { class: 'card', 'data-booking-status': booking.status },
    element('h1', {}, booking.film),
    note(`${when(booking.startsAt)} · ${booking.hall} · ${booking.reference}`),
    booking.seats.map(({ seat, priceFen }) => line(`Seat ${seat}`, yuan(priceFen))),
    element('strong', {}, line(STATUS_TEXT[booking.status], yuan(booking.priceFen))),
    booking.status === 'held' && note(`Yours until ${when(booking.heldUntil)}. You can pay at the counter.`),
    booking.points > 0 && note(`This booking earned ${booking.points} points.`),
  );
}

export function ticketCard({ seat, status, code }) {
  return element('div', { class: 'card ticket' }, line(`Seat ${seat}`, status), element('code', {}, code));
}

export function changeSeatsLink({ screeningId, reference }) {
  return element(
    'a',
    { class: 'card', href: `/screenings/${screeningId}?booking=${reference}` },
    'Change seats',
  );
}
