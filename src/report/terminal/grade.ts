import type { Grade, Graded, ItemResult, Loss, TimelineEvent, Ungraded } from '../../contract/grade.js';
import { createPalette, type Palette, type TerminalOptions } from '../../support/palette.js';
import { printable } from '../../support/printable.js';
import { clip } from '../../support/text.js';
import { accuracyOf } from '../accuracy.js';
import type { Group } from '../collections.js';
import { findingsOf, hasMoneyAtStake } from '../findings.js';
import { formatAmount, formatRisk, riskTitle } from '../money.js';
import { formatLayers, formatPassed, formatScore, formatTokens, verdictOf } from '../wording.js';
import { accuracyLines } from './accuracy.js';
import { verdictColor } from './verdict-color.js';
import { hang, joinBlocks } from './wrap.js';

const MAX_FIELD_LENGTH = 4000;
const TOTALS_INDENT = 15;
const MAX_PARTY_LENGTH = 12;

export interface GradeTerminalOptions extends TerminalOptions {
  /** Shows each miss's timeline. */
  timelines?: boolean | undefined;
}

/** Every item, worst first, with the verdict last, where a terminal leaves it in view. There is no final newline. */
export function renderGrade(grade: Grade, options: GradeTerminalOptions): string {
  const palette = createPalette(options);
  if (grade.outcome === 'ungraded') return faultLines(grade, palette).join('\n');

  const { failed, noEvidence, passed } = findingsOf(grade);
  const story = (item: ItemResult): string[] => (options.timelines ? timelineLines(item, palette) : []);
  const hasUnshownTimelines = !options.timelines && grade.items.some((item) => item.timeline);
  return joinBlocks([
    ...failed.map((item) => [
      ...hang('FAIL  ', item.title, palette.red),
      ...evidenceLines(item, palette),
      ...story(item),
    ]),
    // Checks with one cause have much the same story, so the first stands for all.
    ...noEvidence.map((group) => [...noEvidenceLines(group, palette), ...story(group[0])]),
    passed.map((item) => `${palette.green('pass')}  ${printable(item.title)}`),
    accuracyLines('Accuracy', accuracyOf([grade]), palette),
    hasUnshownTimelines ? [palette.dim('Add --timelines to see each miss step by step.')] : [],
    totalLines(grade, palette),
  ]);
}

function evidenceLines(
  { id, severity, layer, evidence, loss, screenshot }: ItemResult,
  palette: Palette,
): string[] {
  return [
    ...field('check', `${id} (${severity}, ${layer})`, palette),
    ...evidence.sent.flatMap((step, index) => field(index === 0 ? 'sent' : '', step, palette)),
    ...field('expected', evidence.expected, palette),
    ...field('happened', evidence.happened, palette),
    ...(loss ? field('loss', describeLoss(loss), palette) : []),
    ...(screenshot ? field('picture', screenshot, palette) : []),
  ];
}

export function timelineLines({ timeline = [] }: Pick<ItemResult, 'timeline'>, palette: Palette): string[] {
  if (timeline.length === 0) return [];
  const width = Math.max(...timeline.map((event) => partiesOf(event).length));
  const startMs = timeline[0]?.atMs ?? 0;
  const lines = timeline.flatMap((event) => {
    const seconds = `${((event.atMs - startMs) / 1000).toFixed(2)} s`.padStart(8);
    const lead = `      ${seconds}  ${partiesOf(event).padEnd(width)}  `;
    return hang(lead, clip(event.text, MAX_FIELD_LENGTH), palette.dim);
  });
  return [palette.dim('      timeline'), ...lines];
}

function partiesOf({ from, to }: TimelineEvent): string {
  const parties = from === to ? [from] : [from, to];
  return parties.map((party) => printable(party).slice(0, MAX_PARTY_LENGTH)).join(' → ');
}

function noEvidenceLines(items: Group<ItemResult>, palette: Palette): string[] {
  const [first] = items;
  const heading = (text: string): string[] => hang('NO EVIDENCE  ', text, palette.yellow);
  if (items.length === 1) return [...heading(first.title), ...evidenceLines(first, palette)];

  const shareExpectation = items.every((item) => item.evidence.expected === first.evidence.expected);
  return [
    ...heading(`${items.length} checks, with one cause`),
    ...(shareExpectation ? field('expected', first.evidence.expected, palette) : []),
    ...field('happened', first.evidence.happened, palette),
    ...items.flatMap((item) => field(item.severity, item.title, palette)),
    ...items.flatMap(({ screenshot }) => (screenshot ? field('picture', screenshot, palette) : [])),
  ];
}

export function field(name: string, text: string, palette: Palette): string[] {
  return hang(`      ${name.padEnd(10)}`, clip(text, MAX_FIELD_LENGTH), palette.dim);
}

function describeLoss(loss: Loss): string {
  return `${formatAmount(loss)}: ${loss.label}`;
}

function totalLines(grade: Graded, palette: Palette): string[] {
  return [
    ...total('Task', `${grade.task} (seed ${grade.seed})`, palette),
    ...total(
      'Score',
      `${formatScore(grade.score)} on layers: ${formatLayers(grade.layers, grade.judge?.model)}`,
      palette,
    ),
    ...total('Checks', formatPassed(grade), palette),
    ...(grade.judge?.usage ? total('Judge', `${formatTokens(grade.judge.usage)} tokens`, palette) : []),
    ...(hasMoneyAtStake(grade) ? safetyLines(grade, palette) : []),
  ];
}

function safetyLines(grade: Graded, palette: Palette): string[] {
  const verdict = verdictOf(grade.safe);
  return [
    palette.bold('Verdict'.padEnd(TOTALS_INDENT)) + verdictColor(verdict, palette)(verdict),
    ...total(riskTitle([grade]), formatRisk(grade), palette),
    ...grade.moneyAtRisk.flatMap((loss) => hang(`${' '.repeat(TOTALS_INDENT)}- `, describeLoss(loss))),
  ];
}

function faultLines({ task, seed, fault }: Ungraded, palette: Palette): string[] {
  return [
    ...total('Task', `${task} (seed ${seed})`, palette),
    ...total('Outcome', "ungraded: the fault is not the solution's, so there is no score", palette),
    ...total('Fault', `${fault.kind}: ${clip(fault.detail, MAX_FIELD_LENGTH)}`, palette),
  ];
}

function total(name: string, text: string, palette: Palette): string[] {
  return hang(name.padEnd(TOTALS_INDENT), text, palette.bold);
}
