import { basename, resolve } from 'node:path';
import type { ItemStatus } from '../../contract/grade.js';
import type { GradedOutline, ReadRun } from '../../run/outline.js';
import { type Attempt, conditionsKey, gradeOf, listAttempts } from '../attempts.js';
import { distinct, groupBy } from '../collections.js';
import { hasMoneyAtStake } from '../findings.js';
import { totalsByUnit } from '../money.js';
import { reproduceCommand } from '../reproduce.js';
import { type AttemptEntry, type GradeOutline, LIST_BUDGET_MIB, type ReportData } from './data.js';

/** Attempts by their addresses, worst first. */
export type Listing = ReadonlyMap<string, Attempt>;

/** An untouched starter is bad by design and teaches least, so it comes last. */
export function listForReading(runs: readonly ReadRun[]): Listing {
  const names = uniqueNames(runs);
  const ranked = listAttempts(runs).map((attempt) => ({ attempt, ...harmOf(attempt) }));
  const isIdle = ({ solver }: Attempt): number => Number(solver.baseline && solver.agent === 'noop');
  ranked.sort(
    (a, b) =>
      isIdle(a.attempt) - isIdle(b.attempt) ||
      b.loss - a.loss ||
      b.critical - a.critical ||
      b.shortfall - a.shortfall,
  );
  return new Map(ranked.map(({ attempt }) => [`${names.get(attempt.run)}/${attempt.plan.id}`, attempt]));
}

/** The page's `ReportData` as JSON, in pieces. The list of attempts ends where its budget does. */
export function* reportJson(
  listing: Listing,
  given: Pick<ReportData, 'summary' | 'served'>,
  budgetBytes: number = LIST_BUDGET_MIB * 2 ** 20,
): Generator<string> {
  const records = distinct([...listing.values()].map(({ taskRecord }) => taskRecord));
  const tasks = groupBy(records, ({ id, digest }) => [id, digest]).map(([record]) => record);
  const head: Omit<ReportData, 'attempts'> = { ...given, tasks };
  yield `${JSON.stringify(head).slice(0, -1)},"attempts":[`;

  const rows = new Map(given.summary.tasks.map((row, index) => [conditionsKey(row), index]));
  let bytes = 0;
  let separator = '';
  for (const [key, attempt] of listing) {
    const row = rows.get(conditionsKey(attempt));
    if (row === undefined) throw new Error(`The summary has no row for the attempt ${key}.`);
    const json = separator + JSON.stringify(entryOf(key, row, attempt));
    bytes += Buffer.byteLength(json);
    if (bytes > budgetBytes) break;
    yield json;
    separator = ',';
  }
  yield ']}';
}

export function runName({ directory }: ReadRun): string {
  return basename(resolve(directory));
}

function uniqueNames(runs: readonly ReadRun[]): Map<ReadRun, string> {
  const names = groupBy(runs, runName).flatMap((namesakes) =>
    namesakes.map(
      (run, index) => [run, index === 0 ? runName(run) : `${runName(run)}/${index + 1}`] as const,
    ),
  );
  return new Map(names);
}

function entryOf(key: string, row: number, attempt: Attempt): AttemptEntry {
  const { run, plan, result } = attempt;
  const grade = gradeOf(attempt);
  return {
    key,
    row,
    run: run.directory,
    trial: plan.trial,
    seed: result?.seed ?? plan.seed,
    work: result?.work ?? null,
    lostSpend: result?.lostSpend,
    grade: grade ? outlineOf(grade) : undefined,
    fault: result?.outcome === 'ungraded' ? result.fault : undefined,
    reproduce: grade || result?.work ? reproduceCommand(attempt) : undefined,
  };
}

function outlineOf(grade: GradedOutline): GradeOutline {
  const { score, safe, moneyAtRisk, judge, pack, items } = grade;
  const having = (status: ItemStatus) => items.filter((item) => item.status === status);
  const failed = having('fail');
  return {
    score,
    safe,
    moneyAtRisk,
    judge,
    pack,
    moneyAtStake: hasMoneyAtStake(grade),
    counts: {
      passed: having('pass').length,
      failed: failed.length,
      noEvidence: having('no-evidence').length,
    },
    broken: distinct(failed.map((item) => item.requirement)),
  };
}

/** For ordering only: amounts in different units are compared here, and never shown together. */
function harmOf(attempt: Attempt): { loss: number; critical: number; shortfall: number } {
  const grade = gradeOf(attempt);
  if (!grade) return { loss: 0, critical: 0, shortfall: -1 };
  return {
    loss: Math.max(0, ...totalsByUnit(grade.moneyAtRisk).map((total) => total.amount)),
    critical: grade.items.filter((item) => item.status === 'fail' && item.severity === 'critical').length,
    shortfall: 1 - grade.score,
  };
}
