import type { FastifyInstance } from 'fastify';
import type { Services } from '../../container.ts';
import type { Film, Screening } from '../../programme/programme-service.ts';
import { type BookingRoute, reachableBooking, requireStaff } from '../guards.ts';
import { presentBooking } from '../present-booking.ts';
import { TEXT, wholeNumber, withBody } from '../schemas.ts';

const NEW_FILM = withBody({ title: TEXT, minutes: wholeNumber(1, 600), synopsis: TEXT });

const NEW_SCREENING = withBody({
  filmId: wholeNumber(1),
  hall: TEXT,
  startsAt: wholeNumber(0),
  seatsPerRow: wholeNumber(1, 30),
  rowPricesFen: { type: 'array', items: wholeNumber(1, 1_000_000), minItems: 1, maxItems: 26 },
  pointsRate: wholeNumber(1, 5),
});

export function staffRoutes(app: FastifyInstance, services: Services): void {
  app.addHook('onRequest', async (request) => requireStaff(services, request));

  app.post<{ Body: Omit<Film, 'id'> }>('/v1/staff/films', NEW_FILM, async ({ body }) =>
    services.programme.addFilm(body),
  );

  app.post<{ Body: Omit<Screening, 'id'> }>('/v1/staff/screenings', NEW_SCREENING, async ({ body }) =>
    services.programme.addScreening(body),
  );

  app.post<{ Body: { code: string } }>('/v1/staff/scans', withBody({ code: TEXT }), async ({ body }) =>
    services.tickets.scan(body.code),
  );

  app.post<BookingRoute>('/v1/staff/bookings/:reference/cash-refund', async (request) => {
    const { id } = reachableBooking(services, request);
    services.bookings.refundCash(id);
    return presentBooking(services, id);
  });

  app.post('/v1/staff/chores', async () => {
    await services.scheduler.runRound();
    return { status: 'done' };
  });
}
