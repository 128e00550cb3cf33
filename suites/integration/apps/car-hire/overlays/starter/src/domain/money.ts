const YUAN = /^(\d{1,9})(?:\.(\d{1,2}))?$/;

/** An amount in whole fen. It is never negative. */
export class Money {
  static readonly ZERO = new Money(0);
  readonly fen: number;

  private constructor(fen: number) {
    if (!Number.isSafeInteger(fen) || fen < 0) throw new RangeError(`${fen} is not an amount in fen.`);
    this.fen = fen;
  }

  static fromFen(fen: number): Money {
    return new Money(fen);
  }

  /** Reads "12", "12.5" or "12.50". Undefined for anything else. */
  static parse(yuan: string | undefined): Money | undefined {
    const match = YUAN.exec(yuan ?? '');
    if (!match) return undefined;
    const [, whole, decimals = ''] = match;
    return new Money(Number(whole) * 100 + Number(decimals.padEnd(2, '0')));
  }

  static sum(amounts: readonly Money[]): Money {
    return amounts.reduce((total, amount) => total.plus(amount), Money.ZERO);
  }

  get isZero(): boolean {
    return this.fen === 0;
  }

  plus(other: Money): Money {
    return new Money(this.fen + other.fen);
  }

  minus(other: Money): Money {
    return new Money(this.fen - other.fen);
  }

  times(count: number): Money {
    return new Money(this.fen * count);
  }

  /** Rounded down, in the customer's favour. */
  percent(percentage: number): Money {
    return new Money(Math.floor((this.fen * percentage) / 100));
  }

  atMost(limit: Money): Money {
    return this.exceeds(limit) ? limit : this;
  }

  exceeds(other: Money): boolean {
    return this.fen > other.fen;
  }

  equals(other: Money | undefined): boolean {
    return this.fen === other?.fen;
  }

  toYuan(): string {
    return `${Math.floor(this.fen / 100)}.${String(this.fen % 100).padStart(2, '0')}`;
  }

  toJSON(): string {
    return this.toYuan();
  }

  toString(): string {
    return `¥${this.toYuan()}`;
  }
}
