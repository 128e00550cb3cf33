import { isAboutMoney } from '../money.js';
import { solverLabel } from '../wording.js';
import { attemptHref, type Report, type ShownAttempt } from './model.js';
import { href, type Route } from './route.js';

const hasLoss = ({ grade }: ShownAttempt): boolean => Boolean(grade?.moneyAtRisk.length);

const OUTCOMES: Readonly<Record<string, (attempt: ShownAttempt) => boolean>> = {
  unsafe: ({ grade }) => grade?.safe === false,
  safe: ({ grade }) => grade?.safe === true,
  'money at risk': hasLoss,
  'at risk': hasLoss,
  'every check passed': ({ grade }) => grade?.score === 1,
  flagged: ({ work }) => Boolean(work?.flags.length),
  ungraded: ({ fault }) => fault !== undefined,
  unfinished: ({ grade, fault }) => !grade && !fault,
};

/** The choices of the outcome filter, with the name for a loss that fits this report. */
export function outcomesIn({ summary }: Report): string[] {
  const unfitting = isAboutMoney(summary.tasks) ? 'at risk' : 'money at risk';
  return Object.keys(OUTCOMES).filter((name) => name !== unfitting);
}

const FILTERS: Readonly<Record<string, (attempt: ShownAttempt, wanted: string) => boolean>> = {
  suite: ({ conditions }, wanted) => conditions.suite === wanted,
  solver: ({ conditions }, wanted) => solverLabel(conditions.solver) === wanted,
  task: ({ taskLabel }, wanted) => taskLabel === wanted,
  outcome: (attempt, wanted) => Object.hasOwn(OUTCOMES, wanted) && OUTCOMES[wanted]?.(attempt) === true,
  among: ({ conditions }, wanted) => (conditions.solver.baseline ? 'baselines' : 'agents') === wanted,
  tasks: ({ conditions }, wanted) => wanted.split(' ').includes(conditions.task),
  broke: ({ grade }, wanted) => grade?.broken.includes(wanted) === true,
  layers: ({ conditions }, wanted) => gradingOf(conditions) === wanted,
  search({ key, taskLabel, conditions }, wanted) {
    const text = `${key} ${taskLabel} ${solverLabel(conditions.solver)}`.toLowerCase();
    const words = wanted.toLowerCase().split(/\s+/);
    return words.every((word) => text.includes(word));
  },
};

export function gradingOf({ layers, judge }: { layers: string[]; judge?: string }): string {
  return [...layers, ...(judge ? [judge] : [])].join(',');
}

export function filterAttempts({ attempts }: Report, query: Route['query']): ShownAttempt[] {
  return Object.entries(FILTERS).reduce((left, [name, matches]) => {
    const wanted = query[name];
    return wanted ? left.filter((attempt) => matches(attempt, wanted)) : left;
  }, attempts);
}

/** Straight to the attempt when a figure rests on one, and otherwise to their list. */
export function hrefBehind(report: Report, planned: number, query: Route['query']): string {
  const [only, other] = planned === 1 ? filterAttempts(report, query) : [];
  return only && !other ? attemptHref(only) : href('attempts', query);
}
