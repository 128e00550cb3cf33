// What every Alipay and Stripe task must have, whichever app it is built on.
import { describe, expect, test } from 'vitest';
import { type Item, loadTasks } from '../../src/index.js';
import { CORE_RISKS, type CoreRisk, type Scenario } from '../../suites/integration/scenarios/scenario.js';
import { REQUIREMENTS } from './catalogue/requirements.js';

/** The core risks that a product cannot meet, each with the reason. */
const EXEMPTIONS: Readonly<Record<string, Partial<Record<CoreRisk, string>>>> = {
  'barcode-pay': {
    'unsigned-notification': 'The till learns every result from a reply or a query.',
    'wrong-app': 'Only notifications name an application, and the till gets none.',
  },
  'a2m-pay': {
    'unsigned-notification': 'The product has no notifications.',
    'over-refund-or-capture': 'The product has neither refunds nor captures.',
  },
};

const tasks = await loadTasks(['alipay', 'stripe']);

function risksOf(item: Item): readonly CoreRisk[] {
  // A judge's opinion is no substitute for bringing the risk about.
  return item.layer === 'judge' ? [] : ((item as Pick<Scenario, 'risks'>).risks ?? []);
}

function idsSharing<T>(items: readonly Item[], partOf: (item: Item) => T): string[] {
  const parts = items.map(partOf);
  return items
    .filter((item) => parts.indexOf(partOf(item)) !== parts.lastIndexOf(partOf(item)))
    .map(({ id }) => id);
}

test.each(tasks.filter(({ id }) => id.endsWith('/advanced')))(
  '$id grades every core risk but those that its product is exempt from',
  ({ id, items }) => {
    const exempt = Object.keys(EXEMPTIONS[id.split('/')[1] ?? ''] ?? {});
    const graded = items.flatMap(risksOf);
    expect(CORE_RISKS.filter((risk) => !graded.includes(risk)).sort()).toEqual(exempt.sort());
  },
);

test('the tasks cover all eight dimensions, and no other', () => {
  const dimensions = new Set(tasks.flatMap(({ items }) => items.map(({ dimension }) => dimension)));
  expect([...dimensions].sort()).toEqual(Object.keys(REQUIREMENTS).sort());
});

describe.each(tasks)('$id', ({ items, requirements }) => {
  test('has an end-to-end item', () => {
    expect(items.map(({ layer }) => layer)).toContain('e2e');
  });

  test('has no two items with the same title, check or question', () => {
    expect(idsSharing(items, ({ title }) => title)).toEqual([]);
    expect(idsSharing(items, (item) => (item.layer === 'judge' ? item.question : item.check))).toEqual([]);
  });

  test("gives no item's id away in a requirement", () => {
    const text = requirements.map((requirement) => requirement.text).join('\n');
    const words: string[] = text.match(/[\w-]+/g) ?? [];
    // An id of one word is also plain English.
    const isGivenAway = (id: string): boolean =>
      id.includes('-') ? words.includes(id) : text.includes(`\`${id}\``);
    expect(items.map(({ id }) => id).filter(isGivenAway)).toEqual([]);
  });

  test('grades that git ignores .env exactly when it asks for that', () => {
    const graded = items.find(({ id }) => id === 'secrets-ignored-by-vcs');
    const asked = requirements.find(({ text }) => /`\.env`.*\bgit\b/.test(text));
    expect(graded?.requirement).toBe(asked?.id);
  });
});
