import type { Money } from './money.ts';
import { HOUR_MS, MINUTE_MS, type Period } from './period.ts';
import { Problem } from './problem.ts';
import type { ExtraCode } from './tariff.ts';

/** How long a car is kept for a customer who has left no deposit. */
export const RESERVATION_MS = 30 * MINUTE_MS;
/** How long after the start a secured car waits to be collected. */
export const COLLECTION_GRACE_MS = 2 * HOUR_MS;

export type BookingStatus =
  'reserved' | 'secured' | 'on_hire' | 'returned' | 'closed' | 'cancelled' | 'lapsed' | 'no_show';

export interface Booking extends Period {
  id: number;
  reference: string;
  customerId: number;
  plate: string;
  extras: readonly ExtraCode[];
  rent: Money;
  deposit: Money;
  status: BookingStatus;
  createdAt: number;
}

interface Transition {
  from: readonly BookingStatus[];
  to: BookingStatus;
  /** Continues "This booking cannot …". */
  action: string;
}

const TRANSITIONS = {
  car_reserved: { from: ['reserved'], to: 'reserved', action: 'be reserved' },
  car_changed: { from: ['reserved'], to: 'reserved', action: 'change its car' },
  deposit_received: { from: ['reserved'], to: 'secured', action: 'take a deposit' },
  deposit_withdrawn: { from: ['secured'], to: 'reserved', action: 'lose its deposit' },
  car_collected: { from: ['secured'], to: 'on_hire', action: 'be collected' },
  hire_extended: { from: ['on_hire'], to: 'on_hire', action: 'be extended' },
  car_returned: { from: ['on_hire'], to: 'returned', action: 'be returned' },
  deposit_settled: { from: ['returned'], to: 'closed', action: 'be settled' },
  customer_cancelled: { from: ['reserved', 'secured'], to: 'cancelled', action: 'be cancelled' },
  reservation_lapsed: { from: ['reserved'], to: 'lapsed', action: 'lapse' },
  customer_absent: { from: ['secured'], to: 'no_show', action: 'count as a no-show' },
} as const satisfies Record<string, Transition>;

export type EventKind = keyof typeof TRANSITIONS;

export interface BookingEvent {
  kind: EventKind;
  note: string;
  at: number;
}

/** The status after this event. Throws if the event cannot happen now. */
export function statusAfter(status: BookingStatus, kind: EventKind): BookingStatus {
  const { from, to, action }: Transition = TRANSITIONS[kind];
  if (from.includes(status)) return to;
  throw new Problem('conflict', `This booking cannot ${action}: it is ${inWords(status)}.`);
}

export function project(kinds: readonly EventKind[]): BookingStatus {
  return kinds.reduce(statusAfter, 'reserved');
}

export function inWords(name: BookingStatus | EventKind): string {
  return name.replaceAll('_', ' ');
}
