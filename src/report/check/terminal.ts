import type { CheckFinding, CheckProblem, CheckReport } from '../../contract/app-check.js';
import { createPalette, type Palette, type TerminalOptions } from '../../support/palette.js';
import { printable, printableLines } from '../../support/printable.js';
import { field, timelineLines } from '../terminal/grade.js';
import { hang, joinBlocks } from '../terminal/wrap.js';
import { describeCost, describeVerdict, notRunByReason } from './wording.js';

const FIELD_INDENT = ' '.repeat(16);

/** The findings, what did not run, and last the verdict. There is no final newline. */
export function renderCheck(report: CheckReport, options: TerminalOptions): string {
  const palette = createPalette(options);
  const { red, yellow, green } = palette;
  const paint = { unsafe: red, 'not-checked': red, incomplete: yellow, safe: green }[report.verdict];
  return joinBlocks([
    report.problem ? problemLines(report.problem, palette) : [],
    ...report.findings.map((finding) => findingLines(finding, palette)),
    notRunByReason(report).flatMap(({ reason, ids }) => [
      ...hang('NOT RUN  ', reason, yellow),
      ...hang('         ', ids.join(', ')).map(palette.dim),
    ]),
    [palette.bold('Verdict  ') + paint(describeVerdict(report))],
  ]);
}

export function renderProblem(problem: CheckProblem, options: TerminalOptions): string {
  return problemLines(problem, createPalette(options)).join('\n');
}

export function findingLines(finding: CheckFinding, palette: Palette): string[] {
  const { id, title, level, expected, happened, fix, replay } = finding;
  return [
    ...hang(`${level.toUpperCase()}  `, `${id}: ${title}`, level === 'unsafe' ? palette.red : palette.yellow),
    ...field('expected', expected, palette),
    ...field('happened', happened, palette),
    ...field('cost', describeCost(finding), palette),
    ...field('fix', fix, palette),
    // Never wrapped, so that it can be copied.
    palette.dim('      replay    ') + printable(replay),
    ...timelineLines(finding, palette),
  ];
}

function problemLines({ step, cause, fix, output }: CheckProblem, palette: Palette): string[] {
  const [advice = '', ...code] = printableLines(fix);
  return [
    ...hang('STUCK  ', `${step} failed.`, palette.red),
    ...field('cause', cause, palette),
    ...field('fix', advice, palette),
    ...code.map((line) => FIELD_INDENT + line),
    ...(output ? field('output', output, palette) : []),
  ];
}
