import type { FastifyRequest } from 'fastify';
import type { Booking } from '../bookings/booking-repository.ts';
import type { Core } from '../core.ts';
import type { Member } from '../members/member-service.ts';
import { found, Problem } from '../problem.ts';

export interface BookingRoute {
  Params: { reference: string };
}

export function signedIn({ members }: Core, request: FastifyRequest): Member {
  const token = request.headers.authorization?.match(/^Bearer (\S+)$/)?.[1];
  const member = token ? members.byToken(token) : undefined;
  if (!member) throw new Problem(401, 'Please sign in.');
  return member;
}

export function requireStaff(core: Core, request: FastifyRequest): void {
  if (signedIn(core, request).role !== 'staff') throw new Problem(403, 'This is for staff only.');
}

/** The booking in the path, if the caller made it or is staff. */
export function reachableBooking(core: Core, request: FastifyRequest<BookingRoute>): Booking {
  const member = signedIn(core, request);
  const booking = core.bookingRepository.byReference(request.params.reference);
  const isAllowed = member.role === 'staff' || booking?.memberId === member.id;
  return found(isAllowed ? booking : undefined, 'booking');
}
