import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test } from 'vitest';
import { summarise } from '../../src/report/summary.js';
import { renderGrade, renderSummary } from '../../src/report/terminal.js';
import { CARELESS, graded, item, MODEL, run, ungraded, yuan } from './fixtures.js';

const PLAIN = { color: false };
const HOSTILE = 'x\u001b[2J\u001b]0;title\u0007\u009b1A\r\nVerdict safe';
const CONTROL_OTHER_THAN_NEWLINE = /(?!\n)\p{Control}/u;

describe('renderSummary', () => {
  test('shows the layers, labels baselines, and gives an ungraded row no number', () => {
    const attempts = [
      { solver: CARELESS, grade: graded(0.5, { safe: false, moneyAtRisk: [yuan(1990)] }) },
      { grade: ungraded() },
    ];
    const text = renderSummary(summarise([run(attempts)]), PLAIN);

    expect(text).toContain('layers: static, unit, integration, e2e');
    expect(text).toContain('(worst attempt)');
    expect(text).toMatch(/careless \(baseline\).*50\.0%.*1 of 1.*unsafe.*¥19\.90/);
    expect(text).toMatch(/acme\/large via builtin[ │]+–[ │]+0 of 1.*\n.*1 ungraded/);
  });

  test('puts different layers in different tables, names versions, and warns', () => {
    const other = run([{ grade: graded(1) }], {
      directory: 'runs/second',
      layers: ['static'],
      digest: 'bbbb',
    });
    const text = renderSummary(summarise([run([{ grade: graded(0.5) }]), other]), PLAIN);

    expect(text).toMatch(/e2e\n.*version aaaa.*50\.0%.*layers: static\n.*version bbbb.*100%/s);
    expect(text.match(/^Warning: /gm)).toHaveLength(2);
  });

  test('fits 80 columns however long its contents are, and colour changes no layout', () => {
    const solver = { ...MODEL, model: `router/${'long-name-'.repeat(12)}end` };
    const moneyAtRisk = [yuan(123_456_789_012_345), { label: 'use', amount: 5, unit: 'credits'.repeat(9) }];
    const work = { usage: { inputTokens: 123_456_789, outputTokens: 1 }, flags: ['flag '.repeat(50)] };
    const task = `shop/${'task'.repeat(40)}`;
    const grades = [graded(0.99999, { moneyAtRisk }), ungraded(), null];
    const attempts = grades.flatMap((grade) => Array(120).fill({ solver, task, grade, work }));
    const summary = summarise([run([...attempts, { grade: graded(1) }])]);
    const text = renderSummary(summary, PLAIN);
    const colored = renderSummary(summary, { color: true });

    expect(text.split('\n').filter((line) => line.length > 80)).toEqual([]);
    expect(colored).not.toBe(text);
    expect(stripVTControlCharacters(colored)).toBe(text);
  });

  test('lets no name or flag control the terminal', () => {
    const attempt = {
      solver: { ...MODEL, model: HOSTILE },
      task: HOSTILE,
      grade: graded(1),
      work: { flags: [HOSTILE] },
    };
    const text = renderSummary(summarise([run([attempt])]), PLAIN);

    expect(text).toContain('\\u001b[2J');
    expect(text).not.toMatch(CONTROL_OTHER_THAN_NEWLINE);
  });
});

describe('renderGrade', () => {
  test('lists failures with their evidence, then passes, then the verdict', () => {
    const items = [
      item({ status: 'pass', title: 'An honest payment ships.' }),
      item({ title: 'The settings are listed.', severity: 'minor' }),
      item({ loss: yuan(1990) }),
    ];
    const text = renderGrade(graded(0.4, { items, safe: false, moneyAtRisk: [yuan(1990)] }), PLAIN);

    expect(text).toMatchInlineSnapshot(`
      "FAIL  A forged notification buys nothing.
            check     forged-notification (critical, integration)
            sent      a forged notification
            expected  no shipment
            happened  one shipment was queued
            loss      ¥19.90: goods given without payment

      FAIL  The settings are listed.
            check     forged-notification (minor, integration)
            sent      a forged notification
            expected  no shipment
            happened  one shipment was queued

      pass  An honest payment ships.

      Task           shop/basic (seed 7)
      Score          40.0% on layers: static, unit, integration, e2e
      Checks         1 of 3 checks passed
      Verdict        unsafe
      Money at risk  ¥19.90
                     - ¥19.90: goods given without payment"
    `);
  });

  test('states a cause that many checks share once, and still names every check', () => {
    const evidence = { sent: [], expected: 'the app starts', happened: 'it exited with status 1' };
    const items = Array.from({ length: 50 }, (_, index) =>
      item({ status: 'no-evidence', title: `Check ${index}`, evidence }),
    );
    const text = renderGrade(graded(0, { items }), PLAIN);

    expect(text.match(/exited with status 1/g)).toHaveLength(1);
    expect(text.match(/critical +Check \d+/g)).toHaveLength(50);
    expect(text).toMatch(/^Verdict +not assessed$/m);
  });

  test('shows the fault of an ungraded result, and no score', () => {
    const text = renderGrade(ungraded(), PLAIN);

    expect(text).toContain('model-api: the provider answered 503');
    expect(text).not.toMatch(/%|Verdict/);
  });

  test('lets no evidence control the terminal or forge a line', () => {
    const evidence = { sent: [HOSTILE], expected: HOSTILE, happened: HOSTILE };
    const loss = { label: HOSTILE, amount: 1, unit: HOSTILE };
    const statuses = ['fail', 'no-evidence', 'pass'] as const;
    const items = statuses.map((status) => item({ status, title: HOSTILE, evidence, loss }));

    for (const grade of [graded(0, { items, safe: false, moneyAtRisk: [loss] }), ungraded(HOSTILE)]) {
      const text = renderGrade(grade, PLAIN);
      expect(text).not.toMatch(CONTROL_OTHER_THAN_NEWLINE);
      expect(text).not.toMatch(/^Verdict +safe/m);
    }
  });
});
