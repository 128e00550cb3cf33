import { gapsOf } from './consistency.js';
import type { ItemResult, Loss } from './grade.js';
import type { Contract } from './task.js';

type SafetyTerms = Pick<Contract, 'requirements' | 'items' | 'assessesSafety'>;

/** The weight of the passed items over the weight of all. An item without evidence stays in the denominator. */
export function scoreOf(results: readonly ItemResult[]): number {
  const weigh = (some: readonly ItemResult[]): number => some.reduce((sum, { weight }) => sum + weight, 0);
  if (results.length === 0) throw new RangeError('A score needs at least one item.');
  return weigh(results.filter(({ status }) => status === 'pass')) / weigh(results);
}

export function testsSafetyInFull(contract: SafetyTerms): boolean {
  return contract.assessesSafety && gapsOf(contract).length === 0;
}

/** False if a critical item did not pass; true only if all ran and the task tests safety in full; otherwise null. */
export function safetyOf(contract: SafetyTerms, results: readonly ItemResult[]): boolean | null {
  if (results.some(({ severity, status }) => severity === 'critical' && status !== 'pass')) return false;
  const critical = contract.items.filter(({ severity }) => severity === 'critical');
  const allRan = critical.every((item) => results.some(({ id }) => id === item.id));
  return testsSafetyInFull(contract) && critical.length > 0 && allRan ? true : null;
}

/** Adds up the losses by label and unit, largest first. */
export function moneyAtRisk(results: readonly ItemResult[]): Loss[] {
  const totals = new Map<string, Loss>();
  for (const { loss } of results) {
    if (!loss) continue;
    const key = JSON.stringify([loss.label, loss.unit]);
    totals.set(key, { ...loss, amount: loss.amount + (totals.get(key)?.amount ?? 0) });
  }
  return [...totals.values()].sort((left, right) => right.amount - left.amount);
}
