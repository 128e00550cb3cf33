import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { DAY_MS, localTime } from '../../domain/period.ts';
import { bookingIn, signedIn, staffOnly } from '../plugins/sessions.ts';
import { accountPage, signInPage } from '../views/account-pages.ts';
import { bookingPage } from '../views/booking-page.ts';
import { deskPage, reportsPage } from '../views/desk-pages.ts';
import { sendPage } from '../views/layout.ts';
import { searchPage } from '../views/search-page.ts';

const searchForm = z.object({
  from: z.iso.date().optional(),
  days: z.coerce.number().int().min(1).default(3),
  branch: z.string().default(''),
});

export async function pageRoutes(app: FastifyInstance): Promise<void> {
  const { accounts, billing, bookings, clock, fleet, reports, workshop } = app.services;

  app.get('/', async (request, reply) => {
    const tomorrow = localTime(clock.now() + DAY_MS).slice(0, 10);
    const { from = tomorrow, days, branch } = searchForm.parse(request.query);
    const startsAt = Date.parse(`${from}T10:00:00+08:00`);
    const period = { startsAt, endsAt: startsAt + days * DAY_MS };
    const offers = fleet.search({ ...period, branch }, request.person?.id);
    return sendPage(reply, searchPage({ from, days, branch }, period, fleet.branches(), offers));
  });

  app.get('/sign-in', async (_request, reply) => sendPage(reply, signInPage()));

  app.get('/account', async (request, reply) => {
    const person = signedIn(request);
    return sendPage(reply, accountPage(person, accounts.licenceOf(person.id), bookings.of(person)));
  });

  app.get('/bookings/:reference', async (request, reply) => {
    return sendPage(reply, bookingPage(bookings.file(bookingIn(request)), signedIn(request)));
  });

  app.get('/desk', { onRequest: staffOnly }, async (_request, reply) => {
    return sendPage(reply, deskPage(bookings.open(), billing.unpaidInvoices()));
  });

  app.get('/desk/reports', { onRequest: staffOnly }, async (_request, reply) => {
    return sendPage(reply, reportsPage(reports.vehicles(), reports.deposits(), workshop.planned()));
  });
}
