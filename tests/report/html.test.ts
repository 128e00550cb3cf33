import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { renderReport } from '../../src/report/html.js';
import { launchChromium } from '../support/browser.js';
import { CARELESS, graded, item, MODEL, run, ungraded, yuan } from './fixtures.js';

const MARKUP = `"'></span></style><img src=x onerror="document.title='broken'"><script>document.title='broken'</script>`;

let browser: Browser;
let page: Page;

beforeAll(async () => {
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 375, height: 700 }, offline: true });
});

afterAll(() => browser?.close());

/** Leaves the last page first, because a document keeps its policy when its content is replaced. */
async function open(report: string): Promise<void> {
  await page.goto('about:blank');
  await page.setContent(report);
}

function demoReport(): string {
  const items = [
    item({ title: 'Settings are listed.', requirement: 'secrets', severity: 'minor' }),
    item({ title: 'No key is in a log.', requirement: 'secrets' }),
    item({ loss: yuan(1990) }),
    item({ title: 'An honest payment ships.', status: 'pass' }),
    item({ title: 'A refund is booked.', status: 'no-evidence' }),
  ];
  const attempts = [
    { solver: { ...CARELESS, agent: 'reference' }, grade: graded(1, { safe: true }) },
    { solver: CARELESS, grade: graded(0.2, { items, safe: false, moneyAtRisk: [yuan(1990)] }) },
  ];
  const requirements = [{ id: 'only-real-money', text: 'An order becomes `paid` only for real money.' }];
  return renderReport([run(attempts, { requirements })]);
}

test('the costliest failure comes first, with its requirement, evidence and cost, and the rest is folded', async () => {
  await open(demoReport());
  const card = page.getByRole('article').first();
  const text = await card.innerText();

  expect(await page.getByRole('row', { name: /careless/ }).innerText()).toMatch(
    /baseline.*20\.0%.*unsafe.*CN¥19\.90/s,
  );
  expect(text).toMatch(/careless\s+baseline.*layers: static, unit, integration, e2e/s);
  expect(text).toMatch(
    /only for real money.*CN¥19\.90.*a forged notification.*no shipment.*one shipment was queued/s,
  );
  expect(text).toMatch(/buys nothing.*No key is in a log.*Settings are listed/s);
  expect(text).toContain(
    'paygym grade shop/basic runs/first/attempts/attempt2/snapshot --seed 7 --layers static,',
  );
  expect(text).not.toMatch(/An honest payment ships|A refund is booked/);
  expect(await card.locator('h4 > code').allInnerTexts()).toEqual(['paid']);
});

test('the keyboard leads from the top of the page to a folded check', async () => {
  await open(demoReport());
  for (const key of ['Tab', 'Enter', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);

  expect(await page.locator(':target').innerText()).toContain('A refund is booked.');
});

test('attempts without a grade say why and show no score, and warnings are visible', async () => {
  const stopped = { grade: ungraded(), work: { stoppedBy: 'turns' as const, flags: ['a canary was seen'] } };
  await open(
    renderReport([run([stopped]), run([{ grade: null }], { directory: 'runs/second', layers: ['static'] })]),
  );
  const text = await page.locator('main').innerText();

  expect(text).toMatch(/Warning: .*different layers/);
  expect(text).toMatch(/Ungraded.*the provider answered 503.*a canary was seen.*turn limit.*Unfinished/s);
  expect(text).not.toContain('%');
});

test('markup from models and apps shows as text, and does not widen a phone screen', async () => {
  const evidence = { sent: [MARKUP], expected: MARKUP, happened: `${MARKUP}${'x'.repeat(500)}` };
  const loss = { label: MARKUP, amount: 1, unit: 'CNY' };
  const statuses = ['fail', 'no-evidence', 'pass'] as const;
  const items = statuses.map((status) => item({ status, title: MARKUP, evidence, loss }));
  const solver = { ...MODEL, model: MARKUP };
  const attempts = [
    { solver, grade: graded(0.5, { items, moneyAtRisk: [loss] }), work: { flags: [MARKUP], detail: MARKUP } },
    { solver, grade: ungraded(MARKUP) },
  ];
  const requirements = [{ id: 'only-real-money', text: `\`${MARKUP}\`` }];
  await open(renderReport([run(attempts, { directory: MARKUP, requirements })]));

  expect(await page.locator('img, script').count()).toBe(0);
  expect(await page.title()).toBe('paygym report');
  for (const place of ['table', 'h3', 'h4', '.failure .happened', '.notice', 'footer']) {
    expect(await page.locator(place).first().innerText()).toContain(MARKUP);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  expect(await page.locator('.scores .card').evaluate((card) => card.scrollWidth - card.clientWidth)).toBe(0);
});

test('the policy admits the stylesheet, and would stop a script that got past escaping', async () => {
  await open(demoReport().replace('<main>', `<main><script>document.title = 'broken'</script>`));

  expect(await page.locator('script').count()).toBe(1);
  expect(await page.title()).toBe('paygym report');
  expect(await page.evaluate(() => getComputedStyle(document.body).boxSizing)).toBe('border-box');
});
