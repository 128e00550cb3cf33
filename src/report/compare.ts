import type { Layer } from '../contract/layers.js';
import type { ReadRun } from '../run/outline.js';
import { UsageError } from '../support/errors.js';
import { printable } from '../support/printable.js';
import { plural } from '../support/text.js';
import { type Attempt, agentSettings, listAttempts, type ShownSolver } from './attempts.js';
import { distinct, groupBy } from './collections.js';
import { type Match, matchSolvers, type SolverChoice } from './match-solvers.js';
import { differencesByTask, type TaskDifference } from './skill-effects.js';
import { type Pair, type PairedDifference, pairedDifference, pairUp } from './statistics/pairs.js';
import { findWarnings, type Warning } from './warnings.js';
import { solverLabel } from './wording.js';

/** One solver of each run, on one suite. */
export interface SuiteComparison extends PairedDifference {
  first: ShownSolver;
  second: ShownSolver;
  suite: string;
  layers: Layer[];
  judge?: string;
  tasks: TaskDifference[];
}

/** What `compare --json` prints. */
export interface Comparison {
  format: 1;
  /** The runs' folders. */
  first: string;
  second: string;
  suites: SuiteComparison[];
  /** The compared solvers' attempts that have no counterpart in the other run. */
  unpaired: { first: number; second: number };
  warnings: Warning[];
}

/** What keeps two attempts of one task from being a pair. */
const OBSTACLES: readonly { name: string; of: (attempt: Attempt) => unknown }[] = [
  { name: 'layers', of: ({ layers }) => layers },
  { name: 'judges', of: ({ judge }) => judge },
  { name: 'task versions', of: ({ taskDigest }) => taskDigest },
  { name: 'uses of --live', of: ({ run }) => run.manifest.settings.live },
];

/** Throws `UsageError` when the runs have nothing that may be compared. */
export function compareRuns(first: ReadRun, second: ReadRun, choice: SolverChoice = {}): Comparison {
  const attempts = listAttempts([first, second]);
  const sides = {
    first: attempts.slice(0, first.manifest.attempts.length),
    second: attempts.slice(first.manifest.attempts.length),
  };
  const matches = matchSolvers(sides, choice);
  const pairsByMatch = matches.map((match) =>
    pairUp(match.first, match.second, [(one) => [conditions(one), one.plan.seed], conditions]),
  );
  const pairs = pairsByMatch.flat();
  if (pairs.length === 0) throw nothingToCompare(matches);

  const firsts = matches.flatMap((match) => match.first);
  const seconds = matches.flatMap((match) => match.second);
  return {
    format: 1,
    first: first.directory,
    second: second.directory,
    suites: pairsByMatch.flatMap(compareSuites),
    unpaired: { first: firsts.length - pairs.length, second: seconds.length - pairs.length },
    warnings: [
      ...leftOut(matches),
      ...unmatchedSolvers(attempts, [...firsts, ...seconds], choice),
      ...unequalPairs(pairs),
      ...findWarnings([...firsts, ...seconds]).filter(({ kind }) => kind === 'no-sandbox'),
    ],
  };
}

function conditions(attempt: Attempt): unknown {
  return [attempt.task, ...OBSTACLES.map(({ of }) => of(attempt))];
}

function compareSuites(pairs: readonly Pair[]): SuiteComparison[] {
  return groupBy(pairs, ({ first }) => [first.taskRecord.suite, first.layers, first.judge]).map((suite) => {
    const { solver, taskRecord, layers, judge } = suite[0].first;
    return {
      first: solver,
      second: suite[0].second.solver,
      suite: taskRecord.suite,
      layers,
      ...(judge && { judge }),
      ...pairedDifference(suite),
      tasks: differencesByTask(suite),
    };
  });
}

function leftOut(matches: readonly Match[]): Warning[] {
  const attempts = matches.flatMap(({ first, second }) => [...first, ...second]);
  const tasks = groupBy(attempts, ({ task }) => task);
  return OBSTACLES.flatMap(({ name, of }) => {
    const affected = tasks.filter((task) => groupBy(task, (one) => [of(one)]).length > 1);
    if (affected.length === 0) return [];
    const ids = affected.map(([{ task }]) => task).join(', ');
    return [{ kind: 'not-compared', message: `Attempts with different ${name} are not compared: ${ids}.` }];
  });
}

function nothingToCompare(matches: readonly Match[]): UsageError {
  const reasons = leftOut(matches).map(({ message }) => printable(message));
  const cause = reasons.length > 0 ? reasons.join(' ') : 'They have no task in common.';
  return new UsageError(
    `These runs cannot be compared. ${cause} Run both on the same tasks, layers and judge, with one version of paygym.`,
  );
}

function unmatchedSolvers(
  all: readonly Attempt[],
  matched: readonly Attempt[],
  choice: SolverChoice,
): Warning[] {
  const used = new Set(matched);
  const labels = distinct(
    all.filter((attempt) => !used.has(attempt)).map(({ solver }) => solverLabel(solver)),
  );
  if (labels.length === 0 || choice.first || choice.second) return [];
  const message = `Left out: ${labels.join('; ')}. Choose other solvers with --first and --second.`;
  return [{ kind: 'not-compared', message }];
}

function unequalPairs(pairs: readonly Pair[]): Warning[] {
  const countDiffering = (among: readonly Pair[], of: (attempt: Attempt) => unknown): number =>
    among.filter(({ first, second }) => JSON.stringify(of(first)) !== JSON.stringify(of(second))).length;
  const warnings: Warning[] = [];

  const otherSeed = countDiffering(pairs, ({ plan }) => plan.seed);
  if (otherSeed > 0) {
    const message = `The seeds differ in ${plural(otherSeed, 'pair')}, matched in trial order. Give both runs the same --seed for a closer comparison.`;
    warnings.push({ kind: 'different-seeds', message });
  }
  const ofAgents = pairs.filter(({ first, second }) => !first.solver.baseline && !second.solver.baseline);
  if (countDiffering(ofAgents, agentSettings) > 0) {
    const message =
      "The runs' limits, docs, tools, base URL or agent command differ, which may explain a difference.";
    warnings.push({ kind: 'different-settings', message });
  }
  if (countDiffering(pairs, ({ judge, run }) => judge && run.manifest.settings.judge?.baseUrl) > 0) {
    const message = 'The judge was reached at different addresses, so its models may differ.';
    warnings.push({ kind: 'different-judge-servers', message });
  }
  return warnings;
}
