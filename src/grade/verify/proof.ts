import type { Grade, Graded, ItemResult } from '../../contract/grade.js';
import type { Grader } from '../grader.js';

const MAX_PROBLEMS = 20;

/** One claim about a task, and whether it holds. */
export interface Proof {
  kind: 'solution' | 'mutant' | 'rubric';
  /** Set for the proofs about the rubric that are lints. */
  lint?: true;
  name: string;
  holds: boolean;
  detail: string;
  /** Set when the claim was not put to the test, so that `holds` says only that nothing speaks against it. */
  skipped?: true;
}

/** A proof, with what was seen on the way to it. */
export interface Finding {
  proof: Proof;
  /** The items that were seen to fail. */
  failed: string[];
  /** Grades of one solution on different seeds, whose items must all get the same verdicts. */
  series?: { name: string; grades: Graded[] };
}

export interface Scope {
  /** The first seed. */
  seed: number;
  /** On how many seeds everything is graded. Default: what the task declares. */
  seeds?: number | undefined;
  /** Ids or globs of the solutions and mutants to grade. Default: all, with the proofs about the rubric. */
  only?: readonly string[] | undefined;
}

export interface VerifyOptions extends Scope {
  grader: Grader;
  /** Runs one grading when there is room for it. */
  schedule<T>(label: string, grading: () => Promise<T>, pace?: 'mostly-waits'): Promise<T>;
  signal?: AbortSignal;
}

/** `checked` says what was looked at, for a lint that finds nothing. */
export function lintOf(name: string, problems: readonly string[], checked: string): Proof {
  const holds = problems.length === 0;
  const unlisted = problems.length - MAX_PROBLEMS;
  const listed = [...problems.slice(0, MAX_PROBLEMS), ...(unlisted > 0 ? [`and ${unlisted} more`] : [])];
  return { kind: 'rubric', lint: true, name, holds, detail: holds ? checked : listed.join('; ') };
}

export function gradedOf(grades: readonly (Grade | undefined)[]): Graded[] {
  return grades.filter((grade) => grade?.outcome === 'graded');
}

/** Items that came to the same end are named together, so that an app that does not start is reported once. */
export function describeItems(grade: Graded, ids: readonly string[]): string[] {
  const idsByEnd = new Map<string, string[]>();
  for (const id of ids) {
    const end = describeEnd(grade.items.find((item) => item.id === id));
    idsByEnd.set(end, [...(idsByEnd.get(end) ?? []), id]);
  }
  return [...idsByEnd].map(([end, alike]) => `${alike.join(', ')}: ${end}`);
}

function describeEnd(item: ItemResult | undefined): string {
  if (item?.status === 'no-evidence') return `${item.status} (${item.evidence.happened})`;
  return `${item?.status} (expected ${item?.evidence.expected}; ${item?.evidence.happened})`;
}

/** The problems of the first seed that has any. The same again for every other seed would bury them. */
export function problemsBySeed(results: readonly { seed: number; problems: string[] }[]): string[] {
  const [first, ...others] = results.filter(({ problems }) => problems.length > 0);
  if (!first || results.length === 1) return first?.problems ?? [];
  const seeds = others.map(({ seed }) => seed).join(', ');
  const more =
    others.length > 0 ? [`not proven on ${others.length > 1 ? 'seeds' : 'seed'} ${seeds} either`] : [];
  return [`seed ${first.seed}: ${first.problems.join('; ')}`, ...more];
}
