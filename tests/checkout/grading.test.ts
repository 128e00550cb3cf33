import { createHash } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { type FileTree, Grader, loadTask } from '../../src/index.js';
import { FROZEN_AT } from '../../suites/checkout/challenge.js';
import { CLASSIC, challengesOf } from '../../suites/checkout/sets.js';

const SEED = 5;
const grader = new Grader();
afterAll(() => grader.close());
const task = await loadTask('checkout/classic');
const reference = await task.reference(SEED);
const rightText = String(reference.get('submission.json')?.data);
const right = JSON.parse(rightText);
const catalogue = JSON.parse(String(reference.get('product_catalog.json')?.data));
const keyOf = (name: string) =>
  challengesOf(CLASSIC, SEED, FROZEN_AT).find((challenge) => challenge.name === name)?.key ?? '';

function fileOf(content: string | Buffer, name = 'submission.json'): FileTree {
  return new Map([[name, { data: Buffer.from(content), executable: false }]]);
}

async function missedBy(files: FileTree, seed = SEED) {
  const grade = await grader.grade(task, files, { seed });
  if (grade.outcome !== 'graded') throw new Error(grade.fault.detail);
  return grade.items.filter(({ status }) => status !== 'pass');
}

/** The right answers, with one challenge's changed. */
function answering(name: string, change: (params: typeof right) => unknown) {
  return fileOf(JSON.stringify({ ...right, [keyOf(name)]: change(structuredClone(right[keyOf(name)])) }));
}

test('the evidence lists each differing feature, and marks the others as right', async () => {
  const [miss, ...others] = await missedBy(
    answering('booking', (params) => ({ ...params, submit_type: 'pay', locale: 'fr' })),
  );
  expect(others).toEqual([]);
  expect(miss?.evidence.happened).toBe('they give a page that differs in locale, submit type');
  expect(miss?.evidence.sent).toEqual([
    `The answer to challenge ${keyOf('booking')}`,
    'locale: the challenge has none, and the answer has fr',
    'submit type: the challenge has book, and the answer has none',
  ]);
  const wrong = miss?.marks?.filter(({ correct }) => !correct).map(({ name }) => name);
  expect(wrong).toEqual(['payment', 'locale', 'submit type']);
  expect(miss?.marks).toContainEqual({ group: 'feature', name: 'custom fields', correct: true });
});

test('a difference that no feature names still fails', async () => {
  const branded = answering('basket', (params) => ({
    ...params,
    branding_settings: { display_name: 'Mine' },
  }));
  expect((await missedBy(branded)).map(({ id }) => id)).toEqual(['basket']);
});

test.each([
  ['nested', { line_items: [{ quantity: 1, price_data: mugData() }] }],
  ['with flat names', { 'line_items[0][quantity]': 1, 'line_items[0][price_data]': mugData() }],
])('an inline copy of a catalogue price fails, %s', async (_name, items) => {
  const [miss] = await missedBy(answering('look-alike-product', () => ({ mode: 'payment', ...items })));
  expect(miss?.evidence.happened).toBe('they give a page that differs in catalogue prices');
});

test('what no page shows is ignored when its name is written flat', async () => {
  const unseen = { 'invoice_creation[enabled]': true, 'subscription_data[billing_mode][type]': 'flexible' };
  expect(await missedBy(answering('free-trial', (params) => ({ ...params, ...unseen })))).toEqual([]);
});

test('null stands for a parameter that is left out', async () => {
  const nulls = { customer_email: null, discounts: null, consent_collection: { promotions: null } };
  expect(await missedBy(answering('basket', (params) => ({ ...params, ...nulls })))).toEqual([]);
});

function mugData() {
  return { currency: 'usd', unit_amount: 1800, product: 'prod_paygym_big_mug' };
}

test.each([
  ['a BOM and CRLF', fileOf(`\uFEFF${rightText.replaceAll('\n', '\r\n')}`)],
  ['comments', fileOf(`// my answers\n${rightText.replace('"mode"', '/* sure */ "mode"')}`)],
  ['trailing commas', fileOf(rightText.replaceAll(/(?<=[^[{,])\n(?= *[\]}])/g, ',\n'))],
  ['UTF-16', fileOf(Buffer.from(`\uFEFF${rightText}`, 'utf16le'))],
  ['capitals', fileOf(rightText.replace(keyOf('basket'), keyOf('basket').toUpperCase()), 'Submission.JSON')],
])('a submission with %s is read', async (_name, files) => {
  expect(await missedBy(files)).toEqual([]);
});

test.each([
  ['{\r\n  "a": {}\r\n  "b": {}\r\n}', 'is not JSON at line 3, column 3: comma expected'],
  ['', 'is not JSON at line 1, column 1: value expected'],
  ['[]', 'must hold one object'],
  ['['.repeat(200_000), 'is nested too deeply'],
  [' '.repeat(2 ** 20 + 1), 'is over the limit of 1024 KiB'],
])('a broken submission scores 0, with the cause (%#)', async (text, cause) => {
  const missed = await missedBy(fileOf(text));
  expect(missed).toHaveLength(task.items.length);
  for (const { evidence } of missed) expect(evidence.happened).toContain(`submission.json ${cause}`);
});

test.each([
  ['null', 'not an object'],
  ['"payment"', 'not an object'],
  [`${'{"a":'.repeat(500)}1${'}'.repeat(500)}`, 'not an object'],
  ['{"mode": "payment", "line_items": [{"price": "mug_full", "quantity": 1}]}', 'mug_full'],
  ['{"mode": "setup", "currency": "usd", "payment_method_types": ["card"]}', 'payment_method_types'],
  ['{"__proto__": {"mode": "setup"}, "\\ud800": 1e999}', 'the API refused it'],
  [JSON.stringify({ ['k'.repeat(400_000)]: Array(2000).fill(1) }), 'limit of 256 KiB'],
])('one bad entry spoils only itself (%#)', async (entry, cause) => {
  const text = JSON.stringify({ ...right, [keyOf('basket')]: 'BAD' }).replace('"BAD"', entry);
  const missed = await missedBy(fileOf(text));
  expect(missed.map(({ id }) => id)).toEqual(['basket']);
  expect(missed[0]?.evidence.happened).toContain(cause);
});

test("one seed's answers are worth nothing on another", async () => {
  expect(await missedBy(reference, SEED + 1)).toHaveLength(task.items.length);
});

test('price ids and keys never change, because stored submissions name them', () => {
  const ids = catalogue.products.flatMap(({ prices }: typeof catalogue) =>
    prices.map(({ id }: typeof catalogue) => id),
  );
  const names = [...ids, ...Object.keys(right)].join();
  expect(createHash('sha256').update(names).digest('hex').slice(0, 16)).toBe('947364daa3248577');
});
