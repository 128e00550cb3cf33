// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
/** Reads yuan such as `12.50`. Works on the digits, so that nothing is ever rounded. */
export function parseYuan(text: string | undefined): number | undefined {
  const match = /^(\d{1,9})(?:\.(\d{1,2}))?$/.exec(text ?? '');
  if (!match) return undefined;
  const [, yuan = '', decimals = ''] = match;
  return Number(yuan) * 100 + Number(decimals.padEnd(2, '0'));
}

export function formatYuan(fen: number): string {
  const decimals = String(fen % 100).padStart(2, '0');
  return `${Math.floor(fen / 100)}.${decimals}`;
}
