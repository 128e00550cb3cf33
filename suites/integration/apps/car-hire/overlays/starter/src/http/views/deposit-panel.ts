import type { BookingFile } from '../../services/booking-service.ts';
import { depositOptions } from './deposit-options.ts';
import { type Markup, markup } from './markup.ts';

export function depositPanel(file: BookingFile): Markup {
  const { held, kept, returned, remaining } = file.balance;
  if (file.status === 'reserved') {
    return markup`<section>
      <h2>Deposit</h2>
      <p><strong class="price">${file.deposit}</strong></p>
      <p>We keep the car for 30 minutes after you reserve it.</p>
      ${depositOptions(file)}
    </section>`;
  }
  return markup`<section>
    <h2>Deposit</h2>
    <dl>
      <dt>Left with us</dt><dd>${held}</dd>
      <dt>Kept for charges</dt><dd>${kept}</dd>
      <dt>Given back</dt><dd>${returned}</dd>
      <dt>Still held</dt><dd>${remaining}</dd>
    </dl>
  </section>`;
}
