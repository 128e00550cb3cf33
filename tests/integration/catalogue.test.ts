import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadTasks } from '../../src/index.js';
import { type Coverage, REQUIREMENT_IDS, uncoveredIds } from './catalogue/requirements.js';

const appFiles = readdirSync(new URL('catalogue', import.meta.url)).filter(
  (name) => name !== 'requirements.ts',
);
const coverages: Coverage[] = await Promise.all(
  appFiles.map(async (name) => (await import(`./catalogue/${name.replace(/\.ts$/, '')}.ts`)).coverage),
);
const tasks = await loadTasks(['alipay']);

test('the catalogue has 158 different requirements', () => {
  expect(REQUIREMENT_IDS).toHaveLength(158);
  expect(new Set(REQUIREMENT_IDS).size).toBe(158);
});

test('every product says what it grades', () => {
  const products = new Set(tasks.map(({ id }) => id.replace(/\/[^/]+$/, '')));
  expect(coverages.map(({ product }) => product).sort()).toEqual([...products].sort());
});

test.each(coverages)('$product names known requirements, and items that exist', ({ product, graded }) => {
  expect(REQUIREMENT_IDS).toEqual(expect.arrayContaining(Object.keys(graded)));
  const items = ['basic', 'advanced'].flatMap((level) =>
    (tasks.find(({ id }) => id === `${product}/${level}`)?.items ?? []).map(({ id }) => `${level}:${id}`),
  );
  const named = Object.values(graded).flat();
  expect(named.filter((item) => !items.includes(item))).toEqual([]);
});

test('every requirement is graded on some product', () => {
  expect(uncoveredIds(coverages)).toEqual([]);
});

test('a requirement is uncovered until an item grades it', () => {
  const graded: Coverage['graded'] = { 'app-boots': ['basic:happy-path'], 'api-refund': [] };
  expect(uncoveredIds([{ product: 'any', graded }])).toEqual(
    REQUIREMENT_IDS.filter((id) => id !== 'app-boots'),
  );
});
