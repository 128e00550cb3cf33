import { api } from '../api.js';
import { element, line, note, show, when } from '../ui.js';

function bookingLink({ reference, film, startsAt, status }) {
  return element('a', { class: 'card', href: `/bookings/${reference}` }, film, line(when(startsAt), status));
}

export async function open() {
  const [member, bookings] = await Promise.all([api('GET', '/me'), api('GET', '/bookings')]);
  show(
    element('h1', {}, 'My tickets'),
    note(`${member.name}, you have ${member.points} points.`),
    member.role === 'staff' && element('a', { class: 'card', href: '/door' }, 'Scan tickets at the door'),
    bookings.map(bookingLink),
  );
}
