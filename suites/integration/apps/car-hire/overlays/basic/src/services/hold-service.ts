// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { AlipayClient, type Fields } from '../alipay/client.ts';
import { cancelFreeze, createVoucher, provenAuthNo, queryFreeze } from '../alipay/freezes.ts';
import { type Booking, statusAfter } from '../domain/booking.ts';
import { type Hold, isWanted } from '../domain/hold.ts';
import { Problem } from '../domain/problem.ts';
import { type Context, Service } from './context.ts';
import type { DepositService } from './deposit-service.ts';
import { Turns } from './turns.ts';

/** Deposits that are frozen in Alipay. */
export class HoldService extends Service {
  readonly #alipay = new AlipayClient(this.settings.baseUrl);
  readonly #turns = new Turns();
  readonly #deposits: DepositService;

  constructor(context: Context, deposits: DepositService) {
    super(context);
    this.#deposits = deposits;
  }

  /** Returns the link for the customer to scan. */
  start({ id }: Booking): Promise<string> {
    const { bookings, holds } = this.repositories;
    this.#alipay.requireAccount();
    return this.#turns.take(id, async () => {
      await this.#watch(id);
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

  refresh({ id }: Booking): Promise<void> {
    return this.#turns.take(id, () => this.#watch(id));
  }

  /** True when the notification is genuine and has been dealt with. */
  hear(fields: Fields): boolean {
    if (!this.#alipay.isForUs(fields)) return false;
    const hold = this.repositories.holds.byOrderNo(fields.out_order_no ?? '');
    if (!hold) return false;
    if (fields.notify_type !== 'fund_auth_freeze') return true;
    const authNo = provenAuthNo(fields, hold);
    if (authNo) this.#recordFreeze(hold, authNo);
    return authNo !== undefined;
  }

  async #watch(bookingId: number): Promise<void> {
    const { bookings, holds } = this.repositories;
    const hold = holds.latest(bookingId, 'waiting');
    if (!hold) return;
    const standing = await queryFreeze(this.#alipay, hold);
    if (standing.kind === 'frozen') return this.#recordFreeze(hold, standing.authNo);
    // A notification may have come meanwhile.
    if (holds.get(hold.id).state !== 'waiting') return;
    if (standing.kind === 'over') return holds.move(hold.id, 'ended');
    if (isWanted(hold, bookings.get(bookingId))) return;
    if (await cancelFreeze(this.#alipay, hold)) holds.move(hold.id, 'ended');
  }

  #recordFreeze({ id }: Hold, authNo: string): void {
    const { bookings, holds } = this.repositories;
    this.store.atomically(() => {
      const hold = holds.get(id);
      if (hold.state !== 'waiting') return;
      const booking = bookings.get(hold.bookingId);
      const isDeposit = isWanted(hold, booking);
      holds.move(id, isDeposit ? 'frozen' : 'surplus', authNo);
      if (isDeposit) this.#deposits.secure(booking, 'alipay');
      else console.warn(`Accounts must release hold ${authNo}: ${booking.reference} has no use for it.`);
    });
  }
}
