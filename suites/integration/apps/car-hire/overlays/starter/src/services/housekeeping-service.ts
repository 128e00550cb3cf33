import { COLLECTION_GRACE_MS, RESERVATION_MS } from '../domain/booking.ts';
import { noShowFee } from '../domain/tariff.ts';
import { type Context, Service } from './context.ts';
import type { SettlementService } from './settlement-service.ts';

export interface Chore {
  name: string;
  run(): void | Promise<void>;
}

/** The scheduled jobs. */
export class HousekeepingService extends Service {
  readonly #settlements: SettlementService;
  #lastRun: Promise<unknown> = Promise.resolve();

  /** In the order in which they run. */
  readonly chores: Chore[] = [
    { name: 'lapse reservations', run: () => this.#lapseReservations() },
    { name: 'charge no-shows', run: () => this.#chargeNoShows() },
    { name: 'drop sessions', run: () => this.repositories.people.dropExpiredSessions(this.clock.now()) },
  ];

  constructor(context: Context, settlements: SettlementService) {
    super(context);
    this.#settlements = settlements;
  }

  /** Runs take turns. Resolves with the names of the chores that failed. */
  run(): Promise<string[]> {
    const run = this.#lastRun.then(() => this.#runChores());
    this.#lastRun = run;
    return run;
  }

  async #runChores(): Promise<string[]> {
    const failed: string[] = [];
    for (const chore of this.chores) {
      try {
        await chore.run();
      } catch (error) {
        console.error(`Could not ${chore.name}:`, error);
        failed.push(chore.name);
      }
    }
    return failed;
  }

  #lapseReservations(): void {
    const cutoff = this.clock.now() - RESERVATION_MS;
    for (const booking of this.repositories.bookings.withStatus('reserved')) {
      if (booking.createdAt < cutoff) this.happened(booking, 'reservation_lapsed');
    }
  }

  #chargeNoShows(): void {
    const cutoff = this.clock.now() - COLLECTION_GRACE_MS;
    const absent = this.repositories.bookings
      .withStatus('secured')
      .filter(({ startsAt }) => startsAt < cutoff);
    for (const booking of absent) {
      this.store.atomically(() => {
        const missed = this.happened(booking, 'customer_absent');
        this.repositories.deposits.endPass(booking.id, 'void');
        this.#settlements.closeOut(missed, noShowFee(booking.rent), 'No-show fee');
      });
    }
  }
}
