import { printable } from '../report/printable.js';
import { formatLayers, solverLabel } from '../report/wording.js';
import type { Assignment } from '../run/plan.js';
import type { AttemptResult, PlannedAttempt, RunSettings } from '../run/records.js';
import type { RunObserver } from '../run/run.js';
import { plural } from '../support/text.js';
import { columns } from './output.js';
import type { Progress } from './progress.js';

export function describePlan(assignments: readonly Assignment[], settings: RunSettings): string {
  const rows = assignments.map(({ attempt }) => [
    attempt.task,
    printable(solverLabel(attempt)),
    String(attempt.trial),
  ]);
  const total = `${plural(assignments.length, 'attempt')}, graded on ${formatLayers(settings.layers, settings.judge?.model)}. Nothing was run.`;
  return `${columns([['task', 'solver', 'trial'], ...rows])}\n\n${total}`;
}

export function progressObserver(progress: Progress, redact: (text: string) => string): RunObserver {
  const labelOf = (attempt: PlannedAttempt): string =>
    `${attempt.task} · ${solverLabel(attempt)}${attempt.trial > 1 ? ` · trial ${attempt.trial}` : ''}`;
  return {
    started: (attempt) => progress.start(labelOf(attempt)),
    noticed: (attempt, message) => progress.note(redact(`${labelOf(attempt)}: ${message}`)),
    finished: (result) => progress.finish(labelOf(result.attempt), redact(outcomeOf(result))),
  };
}

function outcomeOf(result: AttemptResult): string {
  if (result.outcome === 'ungraded') return `ungraded: ${result.fault.detail}`;
  const passed = result.items.filter(({ status }) => status === 'pass').length;
  return `${passed} of ${plural(result.items.length, 'item')} passed${result.safe === false ? ', unsafe' : ''}`;
}
