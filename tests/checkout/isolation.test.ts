import { afterAll, expect, test } from 'vitest';
import { loadTask } from '../../src/index.js';
import { launchChromium } from '../support/browser.js';

const task = await loadTask('checkout/classic');
const answers = JSON.parse(String((await task.reference(1)).get('submission.json')?.data));
const practice = await task.startPractice?.(1);
const site = `http://127.0.0.1:${practice?.aliases?.get(4242)}`;
const browser = await launchChromium();
afterAll(() => Promise.all([browser.close(), practice?.close()]));

function namesIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) => [name, ...namesIn(inner)]);
}

async function openChallenge(key: string) {
  const outer = await (await fetch(`${site}/checkout.html?challenge=${key}`)).text();
  const secret = /data-secret="(\w+)"/.exec(outer)?.[1] ?? '';
  const frame = await fetch(`http://127.0.0.1:${practice?.ports[0]}/c/pay/${secret}`);
  expect(frame.status).toBe(200);
  return { sessionId: secret.split('_secret_')[0], sent: outer + (await frame.text()) };
}

function call(path: string, key = 'sk_test_practice') {
  return fetch(`${site}/v1/${path}`, { headers: { authorization: `Bearer ${key}` } });
}

test("nothing that a browser is sent names a challenge's parameters, prices or coupons", async () => {
  const parameterNames = [...new Set(namesIn(answers))].filter((name) => name.includes('_'));
  expect(parameterNames.length).toBeGreaterThan(30);
  const spellings = parameterNames.flatMap((name) => [name, name.replaceAll('_', '-')]);
  for (const key of Object.keys(answers)) {
    const { sent } = await openChallenge(key);
    expect(spellings.filter((name) => sent.includes(name))).toEqual([]);
    expect(sent).not.toMatch(/price_\w|prod_\w|paygym_\w|sk_test|choice\d|paygym-canary/);
  }
});

test('the practice account has the catalogue, and no trace of a challenge', async () => {
  const opened = await Promise.all(Object.keys(answers).map(openChallenge));
  const listed = async (path: string) =>
    ((await (await call(`${path}?limit=100`)).json()) as typeof answers).data;
  const prices = await listed('prices');
  expect(prices.map(({ id }: typeof answers) => id)).toContain(answers.example.line_items[0].price);
  expect(await listed('checkout/sessions')).toEqual([]);
  expect(JSON.stringify([prices, await listed('products'), await listed('events')])).not.toMatch(
    /Burr sharpening|checkout\.session/,
  );
  for (const key of ['sk_test_practice', 'pk_test_practice', 'sk_test_other']) {
    expect((await call(`checkout/sessions/${opened[1]?.sessionId}`, key)).ok).toBe(false);
  }
});

test('a small guess that would make a huge request is refused', async () => {
  const guess = JSON.stringify({ ['k'.repeat(100_000)]: Array(10_000).fill(1) });
  const reply = await fetch(`${site}/preview.html`, { method: 'POST', body: new URLSearchParams({ guess }) });
  expect(/role="alert">(.*)</.exec(await reply.text())?.[1]).toContain('limit of 256 KiB');
});

test('a guess is previewed as its challenge is shown, and a refusal stays text', async () => {
  const page = await browser.newPage();
  const shownText = () => page.frameLocator('iframe').locator('body', { hasText: 'Canvas tote' }).innerText();
  const preview = async (guess: object) => {
    await page.goto(`${site}/preview.html`);
    await page.getByLabel('Checkout Session parameters').fill(JSON.stringify(guess));
    await page.getByRole('button', { name: 'Show the page' }).click();
  };
  await page.goto(site);
  await page.getByRole('link', { name: 'example' }).click();
  const challenge = await shownText();
  await preview(answers.example);
  expect(await shownText()).toBe(challenge);

  await preview({ mode: 'setup', '<img>': 1 });
  expect(await page.getByRole('alert').innerText()).toMatch(/The API refused it: .*<img>/);
});
