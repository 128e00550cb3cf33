// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Random } from 'paygym';

export function oneIn(random: Random, chances: number): boolean {
  return random.integer(1, chances) === 1;
}

/** Different choices, in a random order. Fewer than `count` if there are not enough. */
export function sample<T>(random: Random, choices: readonly T[], count: number): T[] {
  const left = [...choices];
  const taken: T[] = [];
  while (taken.length < count && left.length > 0) {
    taken.push(...left.splice(random.integer(0, left.length - 1), 1));
  }
  return taken;
}

/** Minor units that are worth about one US cent. */
const MINOR_PER_CENT: Readonly<Record<string, number>> = { krw: 10, cny: 10 };

/** An amount in the currency that is worth roughly from `lowCents` to `highCents`. */
export function amountIn(random: Random, currency: string, lowCents: number, highCents: number): number {
  return random.integer(lowCents, highCents) * (MINOR_PER_CENT[currency] ?? 1);
}
