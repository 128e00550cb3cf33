// Where solvers fail: by layer, by dimension and by requirement.

import type { ItemStatus } from '../contract/grade.js';
import { LAYERS, type Layer } from '../contract/layers.js';
import type { GradedOutline, ItemOutline } from '../run/outline.js';
import { type Attempt, gradeOf } from './attempts.js';
import { type Group, groupBy } from './collections.js';

/** The items of graded attempts, pooled and unweighted. An item without evidence has not passed. */
export interface PassRate<Name extends string = string> {
  name: Name;
  passed: number;
  total: number;
  /** From 0 to 1. */
  rate: number;
}

/** Tasks of one suite that state a requirement in the same words share an entry. */
export interface FailedRequirement {
  suite: string;
  layers: Layer[];
  judge?: string;
  /** True when the counts are of baselines, which are never pooled with agents. */
  baseline: boolean;
  requirement: string;
  text: string;
  tasks: string[];
  /** The graded attempts that were checked on it. */
  attempts: number;
  /** Those in which one of its items failed. */
  failed: number;
  /** Those in which none failed, but one gave no evidence. */
  noEvidence: number;
}

export function passRatesByLayer(grades: readonly GradedOutline[]): PassRate<Layer>[] {
  const rates = passRates(grades, ({ layer }) => layer);
  return rates.toSorted((a, b) => LAYERS.indexOf(a.name) - LAYERS.indexOf(b.name));
}

export function passRatesByDimension(grades: readonly GradedOutline[]): PassRate[] {
  const rates = passRates(grades, ({ dimension }) => dimension);
  return rates.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
}

export function failedRequirements(attempts: readonly Attempt[]): FailedRequirement[] {
  const groups = groupBy(attempts, (one) => [
    one.taskRecord.suite,
    one.layers,
    one.judge,
    one.solver.baseline,
  ]);
  return groups
    .flatMap(countRequirements)
    .filter(({ failed, noEvidence }) => failed + noEvidence > 0)
    .toSorted(mostFailedFirst);
}

function passRates<Name extends string>(
  grades: readonly GradedOutline[],
  nameOf: (item: ItemOutline) => Name,
): PassRate<Name>[] {
  const counts = new Map<Name, { passed: number; total: number }>();
  for (const { items } of grades) {
    for (const item of items) {
      const count = counts.get(nameOf(item)) ?? { passed: 0, total: 0 };
      count.total++;
      if (item.status === 'pass') count.passed++;
      counts.set(nameOf(item), count);
    }
  }
  return [...counts].map(([name, count]) => ({ name, ...count, rate: count.passed / count.total }));
}

function countRequirements(attempts: Group<Attempt>): FailedRequirement[] {
  const { taskRecord, layers, judge, solver } = attempts[0];
  const heading = { suite: taskRecord.suite, layers, ...(judge && { judge }), baseline: solver.baseline };
  const entries = new Map<string, FailedRequirement>();
  for (const attempt of attempts) {
    for (const [requirement, status] of worstStatuses(gradeOf(attempt)?.items ?? [])) {
      const text = attempt.taskRecord.requirements.find(({ id }) => id === requirement)?.text ?? requirement;
      const key = `${requirement}\n${text}`;
      const entry = entries.get(key) ?? { ...heading, requirement, text, ...noCounts() };
      if (!entry.tasks.includes(attempt.task)) entry.tasks.push(attempt.task);
      entry.attempts++;
      if (status === 'fail') entry.failed++;
      if (status === 'no-evidence') entry.noEvidence++;
      entries.set(key, entry);
    }
  }
  return [...entries.values()];
}

function noCounts(): Pick<FailedRequirement, 'tasks' | 'attempts' | 'failed' | 'noEvidence'> {
  return { tasks: [], attempts: 0, failed: 0, noEvidence: 0 };
}

function worstStatuses(items: readonly ItemOutline[]): Map<string, ItemStatus> {
  const worst = new Map<string, ItemStatus>();
  for (const { requirement, status } of items) {
    const soFar = worst.get(requirement) ?? 'pass';
    if (soFar === 'pass' || status === 'fail') worst.set(requirement, status);
  }
  return worst;
}

function mostFailedFirst(a: FailedRequirement, b: FailedRequirement): number {
  return (
    Number(a.baseline) - Number(b.baseline) ||
    b.failed - a.failed ||
    b.noEvidence - a.noEvidence ||
    a.text.localeCompare(b.text, 'en')
  );
}
