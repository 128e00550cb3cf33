import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Booking } from '../../domain/booking.ts';
import type { Person } from '../../domain/people.ts';
import { Problem } from '../../domain/problem.ts';

export const SESSION_COOKIE = 'kestrel_session';

declare module 'fastify' {
  interface FastifyRequest {
    person: Person | undefined;
  }
}

const referenceParameter = z.object({ reference: z.string() });

export function installSessions(app: FastifyInstance): void {
  app.decorateRequest('person', undefined);
  app.addHook('onRequest', async (request) => {
    const token = request.cookies[SESSION_COOKIE];
    request.person = token ? app.services.accounts.whoHas(token) : undefined;
  });
}

export function signedIn(request: FastifyRequest): Person {
  if (!request.person) throw new Problem('unauthenticated', 'Please sign in.');
  return request.person;
}

/** An `onRequest` hook. */
export async function staffOnly(request: FastifyRequest): Promise<void> {
  if (signedIn(request).role !== 'staff') throw new Problem('forbidden', 'This is for staff.');
}

/** The booking in the route's `:reference`, if the caller may see it. */
export function bookingIn(request: FastifyRequest): Booking {
  const { reference } = referenceParameter.parse(request.params);
  return request.server.services.bookings.findFor(signedIn(request), reference);
}
