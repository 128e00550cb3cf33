import { Random } from '../../support/random.js';
import type { AlipayCertificates } from './certificates/issue.js';
import type { AlipayKeys } from './keys.js';
import { formatBeijingTime } from './time.js';
import { WalletCodes } from './wallet/codes.js';

/** The one merchant app and the buyers that a simulator knows, and the ids that it issues. */
export class Account {
  readonly keys: AlipayKeys;
  readonly appId: string;
  readonly sellerId: string;
  readonly buyerId: string;
  readonly buyerLogonId = 'buy***@example.com';
  readonly codes: WalletCodes;
  /** Absent unless the app has turned on certificate mode. */
  certificates?: AlipayCertificates;
  /** Base64. Absent unless the app has turned on content encryption. */
  aesKey?: string;
  readonly #buyerIds = new Set<string>();
  readonly #random: Random;
  readonly #notificationCounts = new Map<string, number>();

  constructor(keys: AlipayKeys, seed: number) {
    this.keys = keys;
    this.#random = new Random('alipay', seed);
    this.appId = `9021${this.#random.fork('app').digits(12)}`;
    this.sellerId = `2088${this.#random.fork('seller').digits(12)}`;
    this.buyerId = `2088${this.#random.fork('buyer').digits(12)}`;
    this.codes = new WalletCodes(this.#random.fork('codes'));
  }

  /** The user id of the buyer who goes by this name, or of the usual buyer. Any name makes a buyer. */
  buyerNamed(name?: string): string {
    if (!name) return this.buyerId;
    const buyerId = `2088${this.#random.fork('buyers').fork(name).digits(12)}`;
    this.#buyerIds.add(buyerId);
    return buyerId;
  }

  /** A buyer's open id: another name for the same user, good for this app only. */
  openIdOf(buyerId: string): string {
    return `074a${this.#random.fork('open-id').fork(buyerId).digits(43)}`;
  }

  get buyerIds(): string[] {
    return [this.buyerId, ...this.#buyerIds];
  }

  // Ids derive from the order number, so they replay however concurrent orders happen to interleave.
  tradeNo(outTradeNo: string, now: number): string {
    return `${dateDigits(now)}22${this.#random.fork('trade').fork(outTradeNo).digits(18)}`;
  }

  /** Alipay's number for a hold, an agreement or the like, from the merchant's own. */
  serialNo(kind: string, merchantNo: string, now: number): string {
    return `${dateDigits(now)}${this.#random.fork(kind).fork(merchantNo).digits(20)}`;
  }

  nextNotifyId(outTradeNo: string, now: number): string {
    const count = (this.#notificationCounts.get(outTradeNo) ?? 0) + 1;
    this.#notificationCounts.set(outTradeNo, count);
    return `${dateDigits(now)}${this.#random.fork('notify').fork(outTradeNo).fork(count).digits(26)}`;
  }
}

function dateDigits(epochMs: number): string {
  return formatBeijingTime(epochMs).slice(0, 10).replaceAll('-', '');
}
