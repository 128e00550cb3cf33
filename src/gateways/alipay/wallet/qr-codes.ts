import { createHash } from 'node:crypto';
import { Refused } from '../../core/answer.js';
import type { Clock } from '../../core/clock.js';
import type { Order } from '../trade.js';

export const QR_PREFIX = '/qr/';

export interface QrCode {
  token: string;
  order: Order;
  expiresAt: number;
}

/** The codes of precreated orders. Such an order has no trade until its code is scanned. */
export class QrCodes {
  readonly #byToken = new Map<string, QrCode>();
  readonly #newest = new Map<string, QrCode>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** The order's code if it still works, or else a new one. */
  issue(order: Order, expiresAt: number): QrCode {
    const earlier = this.#newest.get(order.outTradeNo);
    if (
      earlier &&
      (earlier.order.totalMinor !== order.totalMinor || earlier.order.subject !== order.subject)
    ) {
      throw new Refused(
        'ACQ.CONTEXT_INCONSISTENT',
        'This out_trade_no was first used with another amount or subject. A changed order needs a new number.',
      );
    }
    if (earlier && earlier.expiresAt > this.#clock.now()) return earlier;
    const digest = createHash('sha256').update(`${order.outTradeNo} ${earlier?.token}`).digest('hex');
    const code = { token: `bax${digest.slice(0, 21)}`, order, expiresAt };
    this.#byToken.set(code.token, code);
    this.#newest.set(order.outTradeNo, code);
    return code;
  }

  /** `value` is a whole qr_code. Its host is not compared, because the gateway may have a forwarded address. */
  find(value: string): QrCode | undefined {
    const start = value.lastIndexOf(QR_PREFIX);
    return start < 0 ? undefined : this.#byToken.get(value.slice(start + QR_PREFIX.length));
  }

  /** The order behind a code that still works. */
  scan(value: string): Order {
    const code = this.find(value);
    if (!code) throw new Refused('qr-code-unknown', 'This is not a qr_code from alipay.trade.precreate.');
    if (code.expiresAt <= this.#clock.now())
      throw new Refused('qr-code-expired', 'This QR code has expired.');
    return code.order;
  }
}
