// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Random } from 'paygym';

const amountsInUse = new WeakMap<object, Set<number>>();

/**
 * An amount that no other order in this world has. Ordinary orders are one to three times a price of at most 40,000,
 * so none comes to an amount above that which divides by neither two nor three.
 */
export function unusedAmountMinor(world: object, random: Random): number {
  const inUse = amountsInUse.get(world) ?? new Set<number>();
  amountsInUse.set(world, inUse);
  let amountMinor = random.integer(6700, 8300) * 6 + 1;
  while (inUse.has(amountMinor)) amountMinor += 6;
  inUse.add(amountMinor);
  return amountMinor;
}
