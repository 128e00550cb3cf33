// Decides which solver of one run is compared with which of another.

import { UsageError } from '../support/errors.js';
import { printable } from '../support/printable.js';
import type { Attempt, ShownSolver } from './attempts.js';
import { type Group, groupBy } from './collections.js';
import { solverName } from './wording.js';

/** For each run, a solver's name as reports show it, or a part that no other has. */
export interface SolverChoice {
  first?: string;
  second?: string;
}

/** One solver's attempts from each run. */
export interface Match {
  first: Group<Attempt>;
  second: Group<Attempt>;
}

type Side = keyof Match;

/** The solvers that both runs have; or else the only one of each; or else the only agent of each. */
export function matchSolvers(sides: Record<Side, readonly Attempt[]>, choice: SolverChoice): Match[] {
  const firsts = candidates(sides.first, 'first', choice.first);
  const seconds = candidates(sides.second, 'second', choice.second);
  const shared = firsts.flatMap((first) =>
    seconds
      .filter((second) => isSame(first[0].solver, second[0].solver))
      .map((second) => ({ first, second })),
  );
  if (shared.some(({ first }) => !first[0].solver.baseline)) return shared;

  // A baseline that both runs played is not what their owner wants to compare.
  const [first, second] = [soleSolver(firsts), soleSolver(seconds)];
  if (first && second) return [{ first, second }];
  if (shared.length > 0) return shared;
  throw new UsageError(
    'The runs have no solver in common. Choose one of each with --first and --second. ' +
      `The first run has ${listNames(firsts)}. The second has ${listNames(seconds)}.`,
  );
}

function candidates(attempts: readonly Attempt[], side: Side, wanted: string | undefined): Group<Attempt>[] {
  const solvers = groupBy(attempts, ({ solver }) => solver);
  if (wanted === undefined) return solvers;

  const text = wanted.trim().toLowerCase();
  const tests: ((solver: ShownSolver) => boolean)[] = [
    (solver) => solverName(solver).toLowerCase() === text,
    ({ agent, model, skill }) => !skill && [agent, model].some((name) => name?.toLowerCase() === text),
    (solver) => solverName(solver).toLowerCase().includes(text),
  ];
  const fits = tests.map((test) => solvers.filter(([{ solver }]) => test(solver)));
  const found = fits.find((fit) => fit.length > 0) ?? [];
  if (found.length === 1) return found;
  const problem = found.length === 0 ? 'no solver' : 'several solvers';
  throw new UsageError(
    `--${side} "${printable(wanted)}" fits ${problem} of the ${side} run. Give one of ${listNames(solvers)}.`,
  );
}

/** Another version of a skill or a program is just what two runs may be there to compare. */
function isSame(a: ShownSolver, b: ShownSolver): boolean {
  return a.agent === b.agent && a.model === b.model && a.skill === b.skill && a.baseline === b.baseline;
}

function soleSolver(solvers: readonly Group<Attempt>[]): Group<Attempt> | undefined {
  if (solvers.length === 1) return solvers[0];
  const agents = solvers.filter(([{ solver }]) => !solver.baseline);
  return agents.length === 1 ? agents[0] : undefined;
}

function listNames(solvers: readonly Group<Attempt>[]): string {
  return solvers.map(([{ solver }]) => `"${printable(solverName(solver))}"`).join(', ') || 'none';
}
