import type { Invoice } from '../../domain/bill.ts';
import { type Booking, inWords } from '../../domain/booking.ts';
import type { DepositBalance } from '../../domain/deposit.ts';
import type { WorkshopVisit } from '../../domain/fleet.ts';
import { localTime } from '../../domain/period.ts';
import type { VehicleReport } from '../../services/report-service.ts';
import type { Page } from './layout.ts';
import { apiForm, type Markup, markup, table } from './markup.ts';

function bookingLink(reference: string): Markup {
  return markup`<a href="/bookings/${reference}">${reference}</a>`;
}

export function bookingTable(bookings: readonly Booking[]): Markup {
  const rows = bookings.map((booking) => [
    bookingLink(booking.reference),
    booking.plate,
    localTime(booking.startsAt),
    localTime(booking.endsAt),
    booking.deposit,
    markup`<span class="badge">${inWords(booking.status)}</span>`,
  ]);
  return table(['Booking', 'Car', 'From', 'Until', 'Deposit', 'Status'], rows, 'There are no bookings.');
}

export function deskPage(bookings: readonly Booking[], invoices: readonly Invoice[]): Page {
  const invoiceRows = invoices.map(({ id, reference, amount, raisedAt }) => [
    bookingLink(reference),
    localTime(raisedAt),
    amount,
    apiForm(`POST /api/desk/invoices/${id}/payment`, 'Mark paid'),
  ]);
  const body = markup`
    <section><h2>Open bookings</h2>${bookingTable(bookings)}</section>
    <section>
      <h2>Unpaid invoices</h2>
      ${table(['Booking', 'Raised', 'Amount', ''], invoiceRows, 'Nobody owes us anything.')}
    </section>`;
  return { title: 'Desk', body };
}

export function reportsPage(
  vehicles: readonly VehicleReport[],
  deposits: readonly DepositBalance[],
  visits: readonly WorkshopVisit[],
): Page {
  const vehicleRows = vehicles.map((report) => [
    report.plate,
    report.model,
    report.hires,
    report.rent,
    report.workshopCost,
    `${report.utilisationPercent}%`,
  ]);
  const depositRows = deposits.map(({ method, held, kept, returned, remaining }) => [
    method,
    held,
    kept,
    returned,
    remaining,
  ]);
  const visitRows = visits.map(({ plate, work, startsAt, endsAt }) => [
    plate,
    work,
    localTime(startsAt),
    localTime(endsAt),
  ]);
  const body = markup`
    <section>
      <h2>Fleet</h2>
      ${table(['Plate', 'Model', 'Hires', 'Rent', 'Workshop', 'Out, last 30 days'], vehicleRows, 'There are no cars.')}
    </section>
    <section>
      <h2>Deposits</h2>
      ${table(['Method', 'Taken', 'Kept', 'Given back', 'Still held'], depositRows, 'None has been taken yet.')}
    </section>
    <section><h2>Workshop</h2>${table(['Plate', 'Work', 'From', 'Until'], visitRows, 'Nothing is planned.')}</section>`;
  return { title: 'Reports', body };
}
