import type { Clock } from '../clock.ts';
import type { Booking, EventKind } from '../domain/booking.ts';
import type { Repositories } from '../repositories/index.ts';
import type { Settings } from '../settings.ts';
import type { Store } from '../storage/store.ts';

export interface Context {
  store: Store;
  clock: Clock;
  settings: Settings;
  repositories: Repositories;
}

export abstract class Service {
  protected readonly store: Store;
  protected readonly clock: Clock;
  protected readonly settings: Settings;
  protected readonly repositories: Repositories;

  constructor(context: Context) {
    this.store = context.store;
    this.clock = context.clock;
    this.settings = context.settings;
    this.repositories = context.repositories;
  }

  /** Records that something has just happened to a booking, and returns the booking as it is now. */
  protected happened(booking: Booking, kind: EventKind, note = ''): Booking {
    return this.repositories.bookings.append(booking.id, { kind, note, at: this.clock.now() });
  }
}
