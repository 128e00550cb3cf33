/** Yuan as a decimal string. Editors type "18", "12.5" or "12.50"; everything here returns two decimals. */
export type Yuan = string;

export const YUAN_PATTERN = /^\d{1,7}(\.\d{1,2})?$/;

function toFen(amount: Yuan): number {
  if (!YUAN_PATTERN.test(amount)) throw new RangeError(`"${amount}" is not an amount in yuan.`);
  const [whole = '', decimals = ''] = amount.split('.');
  return Number(whole + decimals.padEnd(2, '0'));
}

function fromFen(fen: number): Yuan {
  const digits = String(fen).padStart(3, '0');
  return `${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

export function normalise(amount: Yuan): Yuan {
  return fromFen(toFen(amount));
}

export function add(left: Yuan, right: Yuan): Yuan {
  return fromFen(toFen(left) + toFen(right));
}

export function subtract(left: Yuan, right: Yuan): Yuan {
  return fromFen(toFen(left) - toFen(right));
}

/** Rounded down to the fen. */
export function percentOf(amount: Yuan, percent: number): Yuan {
  return fromFen(Math.floor((toFen(amount) * percent) / 100));
}
