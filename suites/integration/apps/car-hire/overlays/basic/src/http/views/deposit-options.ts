// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Booking } from '../../domain/booking.ts';
import { type Markup, markup } from './markup.ts';

export function depositOptions(booking: Booking): Markup {
  return markup`<div id="alipay-hold" data-path="/api/bookings/${booking.reference}/alipay-hold">
      <button>Hold deposit with Alipay</button>
      <output role="alert"></output>
      <p hidden>
        <img alt="QR code for Alipay" width="280" height="280"><br>
        Scan it with Alipay, or <a>open Alipay on this phone</a>. The money is frozen, not paid.
      </p>
    </div>
    <script type="module" src="/assets/alipay-hold.js"></script>
    <p class="quiet">Or leave it at any of our counters, quoting ${booking.reference}.</p>`;
}
