// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export function toYuan(fen: number): string {
  return `${Math.floor(fen / 100)}.${String(fen % 100).padStart(2, '0')}`;
}

/** Undefined unless it is plain digits with at most two decimals. */
export function toFen(yuan: string | undefined): number | undefined {
  const [, whole, decimals = ''] = /^(\d{1,9})(?:\.(\d{1,2}))?$/.exec(yuan ?? '') ?? [];
  return whole === undefined ? undefined : Number(whole) * 100 + Number(decimals.padEnd(2, '0'));
}
