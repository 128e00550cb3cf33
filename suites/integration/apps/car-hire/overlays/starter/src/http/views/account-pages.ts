import type { Booking } from '../../domain/booking.ts';
import type { Licence, Person } from '../../domain/people.ts';
import { localTime } from '../../domain/period.ts';
import { bookingTable } from './desk-pages.ts';
import type { Page } from './layout.ts';
import { apiForm, field, markup } from './markup.ts';

export function signInPage(): Page {
  const credentials = [field('Email', 'email', 'email'), field('Password', 'password', 'password')];
  const body = markup`
    <section><h2>Welcome back</h2>${apiForm('POST /api/session', 'Sign in', credentials, '/')}</section>
    <section>
      <h2>New here?</h2>
      ${apiForm('POST /api/customers', 'Create an account', [field('Name', 'name'), ...credentials], '/account')}
    </section>`;
  return { title: 'Sign in', body };
}

function describeLicence(licence: Licence | undefined): string {
  if (!licence) return 'We need your licence before you can reserve a car.';
  const check = licence.isVerified ? 'We have checked it.' : 'Bring it when you collect a car.';
  return `No. ${licence.number}, valid until ${localTime(licence.expiresAt).slice(0, 10)}. ${check}`;
}

export function accountPage(
  person: Person,
  licence: Licence | undefined,
  bookings: readonly Booking[],
): Page {
  const fields = [
    field('Number', 'number'),
    field('First issued', 'issuedAt', 'date'),
    field('Expires', 'expiresAt', 'date'),
  ];
  const body = markup`
    <section><h2>Bookings</h2>${bookingTable(bookings)}</section>
    <section>
      <h2>Driving licence</h2>
      <p>${describeLicence(licence)}</p>
      ${apiForm('PUT /api/me/licence', 'Save', fields)}
    </section>`;
  return { title: person.name, body };
}
