import { groupBy } from '../report/collections.js';
import { formatAmount } from '../report/money.js';
import { printable } from '../support/printable.js';
import { shellCommand } from '../support/shell.js';
import { plural } from '../support/text.js';
import type { ChaosFinding, ChaosResult } from './result.js';

/** `command` is the command line that a replay starts with, such as `paygym chaos TASK DIR`. */
export function replayCommand(command: readonly string[], finding: ChaosFinding): string {
  return shellCommand([...command, '--replay', finding.replay]);
}

export function renderChaos(result: ChaosResult, command: readonly string[]): string {
  const notRun = groupBy(result.notRun, ({ reason }) => reason).map((gaps) => {
    const names = gaps.map(({ kind, id }) => `${kind === 'move' ? 'step' : kind} ${id}`);
    return `  ${names.join(', ')}: ${gaps[0].reason}`;
  });
  const inconclusive = result.inconclusive.map(({ seed, reason }) => `  seed ${seed}: ${reason}`);
  const paragraphs = [
    ...(result.finding ? findingParagraphs(result.finding, command) : [[verdictOf(result)]]),
    result.tried.histories > 0 ? triedLines(result) : [],
    notRun.length > 0 ? ['Not run, so the search is incomplete:', ...notRun] : [],
    inconclusive.length > 0 ? ['These histories decided nothing:', ...inconclusive] : [],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
}

function verdictOf({ outcome, reason, seed }: ChaosResult): string {
  if (outcome === 'no-evidence') return `No evidence: the app could not be searched. ${reason}`;
  if (seed === undefined) return 'This history broke no invariant.';
  return 'Nothing found. The search was bounded, so this does not show that the app is safe.';
}

function findingParagraphs(finding: ChaosFinding, command: readonly string[]): string[][] {
  const { invariant, steps, loss, seed, stepsBefore } = finding;
  const origin = finding.isReproduced
    ? `Seed ${seed} found it. It was shrunk from ${plural(stepsBefore, 'step')}, and happened again on a new boot.`
    : `Seed ${seed} found it. It did not happen again on a new boot, so it depends on timing inside the app.`;
  return [
    [`Broken: ${invariant.title}`],
    [...steps.map((text, index) => `${String(index + 1).padStart(3)}. ${text}`), `     ${finding.healing}`],
    [
      `Expected  ${finding.expected}`,
      `But       ${finding.happened}`,
      `Cost      ${loss ? `${formatAmount(loss)} in ${loss.label}` : 'no money was lost this time'}`,
      `Fix       ${invariant.fix}`,
      `Replay    ${replayCommand(command, finding)}`,
    ],
    seed === undefined ? [] : [origin],
  ];
}

function triedLines({ tried, subject, seed, searchMs, checked, skipped = [] }: ChaosResult): string[] {
  const histories = tried.histories === 1 ? '1 history' : `${tried.histories} histories`;
  const from = seed === undefined ? '' : ` from seed ${seed}`;
  const size = `${plural(tried.stories, subject)} and ${plural(tried.steps, 'step')}`;
  const byMove = Object.entries(tried.stepsByMove).map(([move, count]) => `${move} ${count}`);
  const against = checked.length > 0 ? `, against ${plural(checked.length, 'invariant')}` : '';
  return [
    `Played ${histories}${from} in ${Math.round(searchMs / 1000)} s, with ${size}${against}.`,
    ...(byMove.length > 0 ? [`Steps: ${byMove.join(', ')}.`] : []),
    ...(skipped.length > 0 ? [`Skipped, as they did not apply: ${skipped.join(', ')}.`] : []),
  ];
}
