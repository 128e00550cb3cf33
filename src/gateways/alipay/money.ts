export const CURRENCY = 'CNY';

/** Fen as yuan with two decimals: 450 becomes `4.50`. */
export function formatYuan(minor: number): string {
  if (!Number.isSafeInteger(minor)) throw new RangeError(`An amount must be whole fen, not ${minor}.`);
  const digits = String(Math.abs(minor)).padStart(3, '0');
  return `${minor < 0 ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/** Yuan as fen. Undefined unless the text is plain digits with at most two decimals. */
export function parseYuan(text: string): number | undefined {
  const match = /^(\d+)(?:\.(\d{1,2}))?$/.exec(text);
  if (!match) return undefined;
  const [, yuan, fraction = ''] = match;
  const minor = Number(`${yuan}${fraction.padEnd(2, '0')}`);
  return Number.isSafeInteger(minor) ? minor : undefined;
}
