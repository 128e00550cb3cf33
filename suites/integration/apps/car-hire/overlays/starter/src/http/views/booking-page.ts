import { inWords } from '../../domain/booking.ts';
import type { Person } from '../../domain/people.ts';
import { localTime } from '../../domain/period.ts';
import { EXTRAS } from '../../domain/tariff.ts';
import type { BookingFile } from '../../services/booking-service.ts';
import { depositPanel } from './deposit-panel.ts';
import { deskActions } from './desk-actions.ts';
import type { Page } from './layout.ts';
import { apiForm, type Markup, markup, table } from './markup.ts';

function summary(file: BookingFile): Markup {
  const pass = file.keyPasses.find(({ state }) => state === 'issued');
  const canCancel = file.status === 'reserved' || file.status === 'secured';
  return markup`<section>
    <h2>${file.vehicle.model} <span class="badge" data-booking-status="${file.status}">${inWords(file.status)}</span></h2>
    <dl>
      <dt>Plate</dt><dd>${file.plate}</dd>
      <dt>From</dt><dd>${localTime(file.startsAt)}</dd>
      <dt>Until</dt><dd>${localTime(file.endsAt)}</dd>
      <dt>Extras</dt><dd>${file.extras.map((code) => EXTRAS[code].name).join(', ') || 'None'}</dd>
      <dt>Rent, at the desk</dt><dd>${file.rent}</dd>
      ${pass && markup`<dt>Key locker code</dt><dd><strong class="price">${pass.code}</strong></dd>`}
    </dl>
    ${canCancel && apiForm(`POST /api/bookings/${file.reference}/cancellation`, 'Cancel booking')}
  </section>`;
}

function bill({ bill, invoices, reference, status }: BookingFile, viewer: Person): Markup {
  const canForgive = viewer.role === 'staff' && status === 'returned';
  const rows = bill.charges.map(({ id, kind, description, amount, isForgiven }) => [
    kind,
    description,
    isForgiven ? markup`<s>${amount}</s>` : amount,
    canForgive &&
      !isForgiven &&
      apiForm(`POST /api/desk/bookings/${reference}/charges/${id}/forgiveness`, 'Forgive'),
  ]);
  return markup`<section>
    <h2>Charges at return</h2>
    ${table(['For', 'Details', 'Amount', ''], rows, 'There is nothing to pay.')}
    ${!bill.coveredByWaiver.isZero && markup`<p>The damage waiver covers ${bill.coveredByWaiver}.</p>`}
    <p><strong>Total ${bill.total}</strong></p>
    ${invoices.map(({ id, amount, paidAt }) => markup`<p>Invoice ${id} for ${amount} is ${paidAt ? 'paid' : 'open'}.</p>`)}
  </section>`;
}

export function bookingPage(file: BookingFile, viewer: Person): Page {
  const hasBill = file.status === 'returned' || file.status === 'closed' || file.invoices.length > 0;
  const history = file.history.map(({ at, kind, note }) => [localTime(at), inWords(kind), note]);
  const body = markup`
    <div class="columns">${summary(file)}${depositPanel(file)}</div>
    ${hasBill && bill(file, viewer)}
    ${viewer.role === 'staff' && deskActions(file)}
    <section><h2>History</h2>${table(['When', 'What', ''], history, '')}</section>`;
  return { title: `Booking ${file.reference}`, body };
}
