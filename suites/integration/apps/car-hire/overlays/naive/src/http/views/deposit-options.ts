import type { Booking } from '../../domain/booking.ts';
import { apiForm, type Markup, markup } from './markup.ts';

export function depositOptions(booking: Booking): Markup {
  const path = `/api/bookings/${booking.reference}/alipay-hold`;
  return markup`<div id="alipay-hold" data-path="${path}">
      <button>Hold deposit with Alipay</button>
      <div hidden>
        <img alt="QR code for Alipay" width="280" height="280">
        ${apiForm(`POST ${path}/refresh`, 'I have scanned it')}
      </div>
    </div>
    <script type="module" src="/assets/alipay-hold.js"></script>
    <p class="quiet">Or leave it at any of our counters, quoting ${booking.reference}.</p>`;
}
