import { Problem } from '../problem.ts';

export type BookingStatus = 'held' | 'confirmed' | 'admitted' | 'released' | 'lapsed' | 'refunded';
export type BookingEvent = 'reseat' | 'pay' | 'release' | 'lapse' | 'admit' | 'refund';

const TRANSITIONS: Record<BookingStatus, Partial<Record<BookingEvent, BookingStatus>>> = {
  held: { reseat: 'held', pay: 'confirmed', release: 'released', lapse: 'lapsed' },
  confirmed: { admit: 'admitted', refund: 'refunded' },
  admitted: { admit: 'admitted', refund: 'refunded' },
  released: {},
  lapsed: {},
  refunded: {},
};

export function statusAfter(status: BookingStatus, event: BookingEvent): BookingStatus {
  const next = TRANSITIONS[status][event];
  if (!next) throw new Problem(409, `That is not possible for a booking that is ${status}.`);
  return next;
}
