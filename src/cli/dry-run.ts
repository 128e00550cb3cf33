import { limitsFor } from '../agents/limits.js';
import { formatLayers, solverLabel } from '../report/wording.js';
import type { Assignment } from '../run/plan.js';
import type { RunSettings } from '../run/records.js';
import { formatUsd } from '../support/dollars.js';
import { printable } from '../support/printable.js';
import { plural } from '../support/text.js';
import { columns } from './output.js';

export function describePlan(assignments: readonly Assignment[], settings: RunSettings): string {
  const rows = assignments.map(({ attempt }) => [
    attempt.task,
    printable(solverLabel(attempt)),
    String(attempt.trial),
  ]);
  const layers = printable(formatLayers(settings.layers, settings.judge?.model));
  return [
    columns([['task', 'solver', 'trial'], ...rows]),
    '',
    `${plural(assignments.length, 'attempt')}, graded on ${layers}. Nothing was run.`,
    ...describeLimits(assignments, settings),
    ...describeCost(assignments, settings),
  ].join('\n');
}

function describeLimits(assignments: readonly Assignment[], { limits, shell }: RunSettings): string[] {
  const limited = assignments.filter(({ attempt }) => !attempt.baseline);
  if (limited.length === 0) return [];
  const turns = [...new Set(limited.map(({ task }) => limitsFor(task, limits, shell).turns))];
  const parts = [
    `${turns.sort((first, second) => first - second).join(' or ')} turns${turns.length > 1 ? ' (by task)' : ''}`,
    plural(Number((limits.timeMs / 60_000).toFixed(3)), 'minute'),
    `${limits.tokens.toLocaleString('en-US')} tokens`,
    ...(limits.costUsd === undefined ? [] : [formatUsd(limits.costUsd)]),
  ];
  return [`Limits for each attempt: ${parts.join(', ')}.`];
}

function describeCost(assignments: readonly Assignment[], settings: RunSettings): string[] {
  const { limits, maxRunCostUsd = Number.POSITIVE_INFINITY, judge } = settings;
  const paid = assignments.filter(({ attempt }) => attempt.model !== null).length;
  const hasPaidJudge = judge !== undefined && !judge.model.startsWith('folder:');
  if (paid === 0 && !hasPaidJudge) return [];
  const byAttempts =
    paid > 0 && limits.costUsd !== undefined ? paid * limits.costUsd : Number.POSITIVE_INFINITY;
  const mostUsd = Math.min(byAttempts, maxRunCostUsd);
  if (!Number.isFinite(mostUsd)) return ['There is no limit on cost. --max-cost and --max-run-cost set one.'];
  const basis = mostUsd === byAttempts ? `${plural(paid, 'attempt')} with a model` : "the run's limit";
  const beyond = `the calls under way when a limit is reached${hasPaidJudge ? ", and the judge's" : ''}`;
  return [`The run can cost at most ${formatUsd(mostUsd)} (${basis}), plus ${beyond}.`];
}
