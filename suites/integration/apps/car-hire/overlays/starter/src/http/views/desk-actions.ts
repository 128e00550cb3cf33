import { randomUUID } from 'node:crypto';
import { FULL_TANK_EIGHTHS } from '../../domain/inspection.ts';
import type { BookingFile } from '../../services/booking-service.ts';
import { apiForm, field, type Markup, markup } from './markup.ts';

function formsFor(file: BookingFile): Markup[] {
  const path = `/api/desk/bookings/${file.reference}`;
  const readings = [
    field('Odometer (km)', 'odometerKm', 'number', file.vehicle.odometerKm),
    field('Fuel (eighths)', 'fuelEighths', 'number', FULL_TANK_EIGHTHS),
  ];
  // The id lasts as long as the page, so that pressing the button again repeats the same request.
  const deduction = apiForm(`POST ${path}/deductions`, 'Deduct from deposit', [
    markup`<input type="hidden" name="requestId" value="${randomUUID()}">`,
    field('Toll or fine', 'reason'),
    field('Yuan', 'amount'),
  ]);
  const charge = apiForm(`POST ${path}/charges`, 'Add to bill', [
    markup`<label>For<select name="kind"><option>damage</option><option>cleaning</option></select></label>`,
    field('Details', 'description'),
    field('Yuan', 'amount'),
  ]);
  switch (file.status) {
    case 'reserved':
      return [apiForm(`POST ${path}/counter-deposit`, 'Deposit taken at the counter')];
    case 'secured':
      return [
        apiForm(`POST /api/desk/customers/${file.customerId}/licence-check`, 'Licence seen'),
        apiForm(`POST ${path}/collection`, 'Hand over the car', readings),
      ];
    case 'on_hire':
      return [deduction, apiForm(`POST ${path}/return`, 'Take the car back', readings)];
    case 'returned':
      return [deduction, charge, apiForm(`POST ${path}/settlement`, 'Settle the deposit')];
    default:
      return [markup`<p class="quiet">This booking is over.</p>`];
  }
}

export function deskActions(file: BookingFile): Markup {
  return markup`<section><h2>At the desk</h2>${formsFor(file)}</section>`;
}
