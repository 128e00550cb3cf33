import type { Booking } from '../../domain/booking.ts';
import { type Markup, markup } from './markup.ts';

export function depositOptions(booking: Booking): Markup {
  return markup`<p class="quiet">Leave it at any of our counters, quoting ${booking.reference}.</p>`;
}
