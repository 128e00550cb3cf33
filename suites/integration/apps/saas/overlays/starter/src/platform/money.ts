const YUAN = new Intl.NumberFormat('en', { minimumFractionDigits: 2 });

/** For people to read, such as ¥1,990.00. */
export function displayFen(fen: number): string {
  return `${fen < 0 ? '−' : ''}¥${YUAN.format(Math.abs(fen) / 100)}`;
}
