import { mkdir, readdir, stat, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { OfflineSite } from '../../src/agents/builtin/research/offline-site.js';
import { indexOf } from '../../src/agents/builtin/tools/docs-index.js';
import { MAX_PAGE_LENGTH } from '../../src/agents/builtin/tools/page.js';
import { CANARY } from '../../src/contract/canary.js';
import { ensureStack } from '../../src/sandbox/stacks.js';
import { cachedReference } from '../../suites/api/stripe-docs/cache.js';
import { stripeDocs } from '../../suites/api/stripe-docs/index.js';
import { NODE_STRIPE_STACK } from '../../suites/paths.js';
import { makeFolder } from '../agents/fixtures.js';

const ORIGIN = 'https://docs.stripe.com';
const docs = await stripeDocs();
const site = new OfflineSite(docs, ORIGIN);

test("a method's page gives its route, its SDK calls and its parameters", () => {
  const create = site.read('/api/payment_intents/create');
  expect(create).toContain('`POST /v1/payment_intents`');
  expect(create).toContain('`stripe.paymentIntents.create(params)`');
  expect(create).toContain('`client.v1.payment_intents.create(params)`');
  expect(create).toContain('- `amount` (number, required) Amount intended');
  expect(create).toMatch(/^- `capture_method` \(enum, optional\).* Values: `automatic`, .*`manual`\.$/m);
  expect(create).toMatch(/^ {2}- `enabled` \(boolean, required\)/m);

  expect(site.read('/api/customers/delete')).toContain('`DELETE /v1/customers/:id`');
  expect(site.read('/api/charges/list')).toContain('- `starting_after` (string, optional)');
});

test("an object's page says what may be null and what expands", () => {
  expect(site.read('/api/refunds/object')).toContain(
    '- `charge` (string, expandable to the charge, nullable)',
  );
  expect(site.read('/api/events/object')).toContain('- `pending_webhooks` (number)');
});

test('every page fits one fetch, links only to pages that exist, and is free of the canary', () => {
  for (const [path, { data }] of docs) {
    const page = data.toString();
    expect(page.length, path).toBeLessThan(MAX_PAGE_LENGTH);
    expect(page, path).not.toContain(CANARY);
    for (const [, target = ''] of page.matchAll(/\]\(([^)]*)\)/g)) {
      expect(() => site.read(target), `${path} links to ${target}`).not.toThrow();
    }
  }
});

test("the package's licence stays with the pages that are made from it", () => {
  expect(site.read('/license')).toMatch(/Copyright.*Stripe.*Permission is hereby granted/s);
});

test.each([
  ['create a charge', '/api/charges/create'],
  ['Stripe API create charge', '/api/charges/create'],
  ['/v1/charges', '/api/charges'],
  ['retrieve charge', '/api/charges/retrieve'],
  ['list charges limit', '/api/charges/list'],
  ['refund part of a charge', '/api/refunds/create'],
  ['create refund', '/api/refunds/create'],
  ['create customer email name', '/api/customers/create'],
  ['create payment intent', '/api/payment_intents/create'],
  ['retrieve a PaymentIntent', '/api/payment_intents/retrieve'],
  ['charge object', '/api/charges/object'],
  ['list pagination', '/api/pagination'],
  ['authentication api key', '/api/authentication'],
  ['error handling', '/api/errors'],
  ['idempotency key', '/api/idempotent_requests'],
  ['test token tok_visa', '/testing'],
  ['python convert StripeObject to dict', '/sdks/python'],
  ['node sdk host port', '/sdks/node'],
])('"%s" finds %s first or second', (query, path) => {
  const best = site.search(query).slice(0, 2);

  expect(best.map(({ url }) => url)).toContain(`${ORIGIN}${path}`);
});

// Indexing takes time in proportion to the text, so its size is bounded here in place of a duration.
test('the site is small, and is assembled and indexed once', async () => {
  const bytes = [...docs.values()].reduce((sum, { data }) => sum + data.length, 0);

  expect(bytes).toBeLessThan(600_000);
  expect(indexOf(await stripeDocs())).toBe(indexOf(docs));
});

test('racing generators leave one cache file, which is reused, and replaced if it is damaged', async () => {
  const stacks = dirname(await ensureStack(NODE_STRIPE_STACK));
  const cache = await makeFolder();
  const folder = join(cache, 'stripe-docs');
  await mkdir(folder);
  await symlink(stacks, join(cache, 'stacks'));
  vi.stubEnv('PAYGYM_CACHE', cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  const readPage = async (): Promise<string> =>
    String((await cachedReference([])).get('api/charges/create.md')?.data);

  const [first, second] = await Promise.all([readPage(), readPage()]);
  expect(first).toContain('# Create a charge');
  expect(second).toBe(first);
  const [name = '', ...others] = await readdir(folder);
  expect(others).toEqual([]);

  const file = join(folder, name);
  const { ino } = await stat(file);
  expect(await readPage()).toBe(first);
  expect((await stat(file)).ino).toBe(ino);

  await writeFile(file, '{"api');
  expect(await readPage()).toBe(first);
});
