import { api } from '../api.js';
import { button, element, line, note, show, when, yuan } from '../ui.js';

export async function open(id) {
  const screening = await api('GET', `/screenings/${id}`);
  const changing = new URLSearchParams(location.search).get('booking');
  const ownSeats = changing ? (await api('GET', `/bookings/${changing}`)).seats : [];
  const chosen = new Map(ownSeats.map(({ seat, priceFen }) => [seat, priceFen]));

  async function hold() {
    const seats = [...chosen.keys()];
    const booking = changing
      ? await api('PUT', `/bookings/${changing}/seats`, { seats })
      : await api('POST', '/bookings', { screeningId: screening.id, seats });
    location.assign(`/bookings/${booking.reference}`);
  }

  function seatButton({ seat, priceFen, isFree }) {
    const toggle = () => {
      if (!chosen.delete(seat)) chosen.set(seat, priceFen);
      draw();
    };
    const node = button(seat, toggle, chosen.has(seat) ? '' : 'quiet');
    node.disabled = !isFree && !ownSeats.some((own) => own.seat === seat);
    return node;
  }

  function draw() {
    const totalFen = [...chosen.values()].reduce((sum, priceFen) => sum + priceFen, 0);
    show(
      element('h1', {}, screening.film),
      note(`${when(screening.startsAt)} · ${screening.hall}`),
      element('div', { class: 'screen dim' }, 'Screen'),
      screening.rows.map((row) => element('div', { class: 'row' }, row.map(seatButton))),
      line([...chosen.keys()].join(', ') || 'Pick your seats', yuan(totalFen)),
      chosen.size > 0 && button('Hold these seats', hold),
    );
  }

  draw();
}
