import { html } from 'hono/html';
import type { Graded } from '../../contract/grade.js';
import type { ReadRun } from '../../run/outline.js';
import { printable, printableLines } from '../../support/printable.js';
import { type Attempt, gradeOf, listAttempts, wholeGradeOf } from '../attempts.js';
import { type Group, groupBy, sum } from '../collections.js';
import { findingsOf } from '../findings.js';
import { formatLayers, formatPassed, formatScore, solverLabel, verdictOf } from '../wording.js';

/** Besides the control characters, XML has no way to write these. */
const NOT_XML = /[\p{Surrogate}\ufffe\uffff]/gu;

/** A test for each attempt. A score below 1 is a failure, no grade is an error, and unfinished is skipped. */
export function* renderJunit(runs: readonly ReadRun[]): Generator<string> {
  const attempts = listAttempts(runs);
  const suites = groupBy(attempts, (one) => [one.taskRecord.suite, one.solver, one.layers, one.judge]);
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield `<testsuites name="paygym" ${counts(attempts)}>\n`;
  for (const suite of suites) yield* suiteLines(suite, runs.length > 1);
  yield '</testsuites>\n';
}

function* suiteLines(attempts: Group<Attempt>, namesRun: boolean): Generator<string> {
  const { taskRecord, solver, layers, judge } = attempts[0];
  const name = `${taskRecord.suite}: ${solverLabel(solver)} [${formatLayers(layers, judge)}]`;
  yield `  <testsuite name="${xml(name)}" ${counts(attempts)}>\n`;
  for (const attempt of attempts) yield testCase(attempt, namesRun);
  yield '  </testsuite>\n';
}

function testCase(attempt: Attempt, namesRun: boolean): string {
  const { task, plan, run, solver } = attempt;
  const name = `${task}, trial ${plan.trial}${namesRun ? ` of ${run.directory}` : ''}`;
  const attributes = `classname="${xml(solverLabel(solver))}" name="${xml(name)}" time="${seconds([attempt])}"`;
  return `    <testcase ${attributes}>${outcome(attempt)}</testcase>\n`;
}

function outcome(attempt: Attempt): string {
  const { result } = attempt;
  if (!result) return '<skipped message="The attempt has not finished."/>';
  if (result.outcome === 'ungraded') {
    const { kind, detail } = result.fault;
    return `<error type="${xml(kind)}" message="Ungraded, through no fault of the solver.">${xmlLines(detail)}</error>`;
  }
  if (result.score === 1) return '';
  const verdict = result.safe === false ? `; ${verdictOf(result.safe)}` : '';
  const message = `Score ${formatScore(result.score)}; ${formatPassed(result)}${verdict}`;
  const grade = wholeGradeOf(attempt);
  return `<failure type="score" message="${xml(message)}">${grade ? xmlLines(misses(grade)) : ''}</failure>`;
}

function misses(grade: Graded): string {
  const { failed, noEvidence } = findingsOf(grade);
  return [
    ...failed.map(
      ({ id, title, severity, evidence }) =>
        `FAIL ${id} (${severity}): ${title}\n  expected: ${evidence.expected}\n  happened: ${evidence.happened}`,
    ),
    ...noEvidence.map(
      (items) =>
        `NO EVIDENCE ${items.map(({ id }) => id).join(', ')}\n  happened: ${items[0].evidence.happened}`,
    ),
  ].join('\n');
}

function counts(attempts: readonly Attempt[]): string {
  const failures = attempts.filter((attempt) => (gradeOf(attempt)?.score ?? 1) < 1).length;
  const errors = attempts.filter(({ result }) => result?.outcome === 'ungraded').length;
  const skipped = attempts.filter(({ result }) => result === null).length;
  return `tests="${attempts.length}" failures="${failures}" errors="${errors}" skipped="${skipped}" time="${seconds(attempts)}"`;
}

function seconds(attempts: readonly Attempt[]): string {
  const durations = attempts.map(({ result }) => (result?.work?.durationMs ?? 0) + (result?.durationMs ?? 0));
  return (sum(durations) / 1000).toFixed(3);
}

export function xml(text: string): string {
  return html`${printable(text).replace(NOT_XML, '\ufffd')}`.toString();
}

export function xmlLines(text: string): string {
  return printableLines(text).map(xml).join('\n');
}
