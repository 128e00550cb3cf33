// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { AlipayClient, type Fields } from '../alipay/client.ts';
import { cancelFreeze, createVoucher, provenAuthNo, queryFreeze } from '../alipay/freezes.ts';
import { sendOperation } from '../alipay/operations.ts';
import { type Booking, statusAfter } from '../domain/booking.ts';
import { type Hold, isWanted, type Operation } from '../domain/hold.ts';
import { Money } from '../domain/money.ts';
import { Problem } from '../domain/problem.ts';
import { type Context, Service } from './context.ts';
import type { DepositService } from './deposit-service.ts';
import { HoldBooks } from './hold-books.ts';
import { Turns } from './turns.ts';

/** Brings Alipay and the books into line. What is still to do is in the database, so any run can go on with it. */
export class HoldService extends Service {
  readonly #alipay = new AlipayClient(this.settings.baseUrl);
  readonly #turns = new Turns();
  readonly #books: HoldBooks;

  constructor(context: Context, deposits: DepositService) {
    super(context);
    this.#books = new HoldBooks(context, deposits);
  }

  /** Returns the link for the customer to scan. */
  start({ id }: Booking): Promise<string> {
    const { bookings, holds } = this.repositories;
    this.#alipay.requireAccount();
    return this.#turns.take(id, async () => {
      await this.#advance(id);
      const booking = bookings.get(id);
      statusAfter(booking.status, 'deposit_received');
      const hold = holds.latest(id, 'waiting') ?? holds.add(booking);
      if (!isWanted(hold, booking))
        throw new Problem('unavailable', 'An older code is still open. Try again.');
      const link = hold.link ?? (await createVoucher(this.#alipay, hold, `Deposit for ${booking.reference}`));
      if (!link) throw new Problem('unavailable', 'Alipay gave us no code. Try again.');
      holds.saveLink(hold.id, link);
      return link;
    });
  }

  /** Does whatever is outstanding. What Alipay leaves unanswered stays for the jobs. */
  followUp(bookingId: number): Promise<void> {
    return this.#turns.take(bookingId, () => this.#advance(bookingId));
  }

  async followUpAll(): Promise<void> {
    for (const bookingId of this.repositories.holds.bookingsWithWork()) {
      await this.followUp(bookingId).catch((error) => console.error(`Booking ${bookingId} is stuck:`, error));
    }
  }

  async refresh(booking: Booking): Promise<void> {
    await this.followUp(booking.id);
    if (booking.status === 'secured') await this.recheck(booking);
  }

  /** A hold can end at Alipay, and the notification can be lost. False when Alipay does not say. */
  recheck({ id }: Booking): Promise<boolean> {
    return this.#turns.take(id, async () => {
      const hold = this.repositories.holds.latest(id, 'frozen');
      if (!hold) return true;
      const { kind } = await queryFreeze(this.#alipay, hold);
      if (kind === 'over') this.#endIfIdle(hold);
      return kind === 'over' || kind === 'frozen';
    });
  }

  /** True when the notification is genuine and has been dealt with. */
  hear(fields: Fields): boolean {
    if (!this.#alipay.isForUs(fields)) return false;
    // Captures are booked from replies and queries.
    if (fields.notify_type === 'trade_status_sync') return true;
    const hold = this.repositories.holds.byOrderNo(fields.out_order_no ?? '');
    if (!hold || (hold.authNo && hold.authNo !== fields.auth_no)) return false;
    if (fields.notify_type !== 'fund_auth_freeze') {
      if (Money.parse(fields.rest_amount)?.isZero) this.#endIfIdle(hold);
      return true;
    }
    const authNo = provenAuthNo(fields, hold);
    if (authNo) this.#books.recordFreeze(hold.id, authNo);
    return authNo !== undefined;
  }

  /** A pending operation may be what emptied the hold, so the end is kept until that is resolved. */
  #endIfIdle(hold: Hold): void {
    const { holds, operations } = this.repositories;
    if (operations.of(hold, 'pending').length === 0) this.#books.recordEnd(hold.id);
    else holds.saveEmpty(hold.id);
  }

  async #advance(bookingId: number): Promise<void> {
    const { holds } = this.repositories;
    for (const hold of holds.live(bookingId)) {
      if (hold.state === 'waiting') await this.#watch(hold);
      // Strictly in order, so that only the oldest pending operation can ever have reached Alipay.
      let operation = this.#books.nextOperation(hold.id);
      while (operation && (await this.#carryOut(holds.get(hold.id), operation))) {
        operation = this.#books.nextOperation(hold.id);
      }
    }
  }

  async #watch(hold: Hold): Promise<void> {
    const { bookings, holds } = this.repositories;
    const standing = await queryFreeze(this.#alipay, hold);
    if (standing.kind === 'frozen') return this.#books.recordFreeze(hold.id, standing.authNo);
    if (standing.kind === 'over') return this.#books.recordEnd(hold.id);
    // A notification may have come meanwhile.
    if (holds.get(hold.id).state !== 'waiting') return;
    if (isWanted(hold, bookings.get(hold.bookingId))) return;
    if (await cancelFreeze(this.#alipay, hold)) this.#books.recordEnd(hold.id);
  }

  /** True when the operation is no longer pending. */
  async #carryOut(hold: Hold, operation: Operation): Promise<boolean> {
    const outcome = await sendOperation(this.#alipay, hold, operation);
    if (outcome === 'unknown') return false;
    if (outcome === 'done') {
      this.#books.recordOperation(hold.id, operation);
      return true;
    }
    if ((await queryFreeze(this.#alipay, hold)).kind === 'over') {
      this.#books.recordEnd(hold.id);
      return true;
    }
    // The desk can ask for a deduction again. A closing step is tried until it works.
    return operation.deductionId !== undefined && this.repositories.operations.conclude(operation, 'refused');
  }
}
