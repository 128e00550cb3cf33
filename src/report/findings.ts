import type { Graded, ItemResult, Severity } from '../contract/grade.js';
import type { GradedOutline } from '../run/outline.js';
import { type Group, groupBy } from './collections.js';

/** A grade's items, in the order that a reader needs them. */
export interface Findings {
  /** Those with a loss first, then by severity, then by the size of the loss. */
  failed: ItemResult[];
  /** Grouped by cause, so that an app that did not boot is reported once. */
  noEvidence: Group<ItemResult>[];
  passed: ItemResult[];
}

const SEVERITY_RANK: Readonly<Record<Severity, number>> = { critical: 0, major: 1, minor: 2 };

export function findingsOf({ items }: Graded): Findings {
  const failed = items.filter((item) => item.status === 'fail');
  const noEvidence = items.filter((item) => item.status === 'no-evidence');
  return {
    failed: failed.toSorted(worstFirst),
    noEvidence: groupBy(noEvidence.toSorted(worstFirst), (item) => item.evidence.happened),
    passed: items.filter((item) => item.status === 'pass'),
  };
}

/** False when the grade says nothing about safety or money, so that a report need not mention either. */
export function hasMoneyAtStake({ safe, moneyAtRisk, items }: GradedOutline): boolean {
  return safe !== null || moneyAtRisk.length > 0 || items.some((item) => item.severity === 'critical');
}

function worstFirst(a: ItemResult, b: ItemResult): number {
  return (
    Number(b.loss !== undefined) - Number(a.loss !== undefined) ||
    SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity] ||
    (b.loss?.amount ?? 0) - (a.loss?.amount ?? 0)
  );
}
