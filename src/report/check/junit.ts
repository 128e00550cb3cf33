import type { CheckedScenario, CheckFinding, CheckReport } from '../../contract/app-check.js';
import { createPalette } from '../../support/palette.js';
import { xml, xmlLines } from '../exports/junit.js';
import { findingLines, renderProblem } from './terminal.js';

/** A test for each scenario. Advice passes, with the finding as its output, and what did not run is skipped. */
export function renderCheckJunit(report: CheckReport): string {
  const { provider, problem, findings, passed, notRun, durationMs } = report;
  const testCase = ({ id, title }: CheckedScenario, body = ''): string =>
    `    <testcase classname="paygym.check.${xml(provider)}" name="${xml(`${id}: ${title}`)}">${body}</testcase>`;
  const cases = [
    ...findings.map((finding) => testCase(finding, outcomeOf(finding))),
    ...passed.map((scenario) => testCase(scenario)),
    ...notRun.map((scenario) => testCase(scenario, `<skipped message="${xml(scenario.reason)}"/>`)),
  ];
  if (problem) {
    const error = `<error message="${xml(problem.cause)}">${xmlLines(renderProblem(problem, { color: false }))}</error>`;
    cases.push(testCase({ id: 'happy-path', title: problem.step }, error));
  }
  const failures = findings.filter(({ level }) => level === 'unsafe').length;
  const counts = `tests="${cases.length}" failures="${failures}" errors="${problem ? 1 : 0}" skipped="${notRun.length}" time="${(durationMs / 1000).toFixed(3)}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="paygym" ${counts}>`,
    `  <testsuite name="paygym check" ${counts}>`,
    ...cases,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function outcomeOf(finding: CheckFinding): string {
  const text = xmlLines(findingLines(finding, createPalette({ color: false })).join('\n'));
  if (finding.level === 'advice') return `<system-out>${text}</system-out>`;
  return `<failure type="unsafe" message="${xml(finding.happened)}">${text}</failure>`;
}
