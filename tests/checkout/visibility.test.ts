// Nothing invisible is graded: each smallest change to a challenge's view changes what a buyer perceives.
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { CheckoutView } from '../../src/gateways/index.js';
import { pageContent } from '../../src/gateways/stripe/checkout/page/markup/document.js';
import type { Visit } from '../../src/gateways/stripe/checkout/visit.js';
import { Random } from '../../src/index.js';
import { FROZEN_AT, type SessionParams } from '../../suites/checkout/challenge.js';
import { renamePrices } from '../../suites/checkout/embedding.js';
import { generateChallenges } from '../../suites/checkout/generated/index.js';
import { type StockedSimulator, startStockedSimulator } from '../../suites/checkout/simulator.js';
import { PRACTICE_KEY } from '../../suites/checkout/venue.js';
import { launchChromium } from '../support/browser.js';
import { changesOf } from './visibility-changes.js';
import { perceiveByParser, perceiveInChromium } from './visibility-perception.js';

const CHALLENGES = [1, 2, 3, 4, 5, 6, 7].flatMap((seed) => generateChallenges(seed, FROZEN_AT)).slice(0, 200);
const OPEN_VISIT = { status: 'open', cancelUrl: 'http://127.0.0.1/' } as Visit;

interface Survey {
  /** The kinds of change that some buyer would not notice. */
  unnoticed: string[];
  /** For each kind of change, a page before and after it. */
  examples: Map<string, string[]>;
  changeCount: number;
}

let browser: Browser;
let simulator: StockedSimulator;
beforeAll(async () => {
  [browser, simulator] = await Promise.all([launchChromium(), startStockedSimulator(FROZEN_AT)]);
});
afterAll(() => Promise.all([browser.close(), simulator.close()]));

function viewOf(params: SessionParams): CheckoutView {
  const rendering = simulator.viewOf(params);
  if ('refusal' in rendering) throw new Error(rendering.refusal);
  return rendering.view;
}

async function openPage(params: SessionParams): Promise<Page> {
  const request = { ...renamePrices(params, simulator.priceIds), success_url: 'http://127.0.0.1/' };
  const { body } = simulator.gateway.call('POST', '/v1/checkout/sessions', request, { key: PRACTICE_KEY });
  const page = await browser.newPage();
  page.setDefaultTimeout(10_000);
  onTestFinished(() => page.close());
  await page.goto((body as { url: string }).url);
  return page;
}

/** The page once each optional item has had its one click on Add. */
function draw(view: CheckoutView): string {
  const { summary } = view;
  const offers = summary?.offers.map((offer) => ({ ...offer, isAdded: true })) ?? [];
  return String(pageContent(OPEN_VISIT, { ...view, summary: summary && { ...summary, offers } }));
}

function survey(views: readonly CheckoutView[]): Survey {
  const random = new Random('visibility');
  const unnoticed = new Set<string>();
  const examples = new Map<string, string[]>();
  let changeCount = 0;
  for (const view of views) {
    const before = draw(view);
    const perceived = perceiveByParser(before);
    for (const change of changesOf(view, random)) {
      const after = draw(change.view);
      if (perceiveByParser(after) === perceived) unnoticed.add(change.kind);
      if (!examples.has(change.kind)) examples.set(change.kind, [before, after]);
      changeCount++;
    }
  }
  return { unnoticed: [...unnoticed], examples, changeCount };
}

/** The kinds of change whose example Chromium shows as no change. */
async function unseenInChromium(page: Page, examples: Survey['examples']): Promise<string[]> {
  const markups = [...new Set([...examples.values()].flat())];
  const perceptions = await perceiveInChromium(page, markups);
  const perceived = (markup = ''): string | undefined => perceptions[markups.indexOf(markup)];
  return [...examples]
    .filter(([, [before, after]]) => perceived(before) === perceived(after))
    .map(([kind]) => kind);
}

test('over 200 generated challenges, a buyer notices a change to any graded value', async () => {
  const { unnoticed, examples, changeCount } = survey(CHALLENGES.map(({ params }) => viewOf(params)));
  expect(unnoticed).toEqual([]);
  expect(changeCount).toBeGreaterThan(8000);
  expect(examples.size).toBeGreaterThan(100);

  // The parser knows no styles, so Chromium must perceive the same before and after each kind of change.
  const markups = [...new Set([...examples.values()].flat())];
  const page = await openPage({ mode: 'setup', currency: 'usd' });
  const perceptions = await perceiveInChromium(page, markups);
  for (const [index, markup] of markups.entries()) expect(perceptions[index]).toBe(perceiveByParser(markup));
});

test('a value that is not drawn is caught, and so is one that a style hides', async () => {
  const params: SessionParams = { mode: 'payment', line_items: [{ price: 'mug_full', quantity: 1 }] };
  const view = viewOf(params);
  const planted = { ...view, form: { ...view.form, fieldKey: 'floor' } };
  const { unnoticed, examples } = survey([planted]);
  expect(unnoticed).toEqual(['form.fieldKey: change']);

  const page = await openPage(params);
  await page.addStyleTag({ content: '#lines .quiet.written { display: none }' });
  const ofItems = new Map([...examples].filter(([kind]) => kind.startsWith('summary.items[]')));
  expect(await unseenInChromium(page, ofItems)).toEqual([
    'summary.items[].description: clear',
    'summary.items[].description: change',
  ]);
});

test('what takes interaction is in an accessibility snapshot after two clicks, and is true', async () => {
  const params: SessionParams = {
    mode: 'payment',
    line_items: [
      { price: 'mug_full', quantity: 3, adjustable_quantity: { enabled: true, minimum: 2, maximum: 500 } },
    ],
    optional_items: [
      { price: 'tote_full', quantity: 4, adjustable_quantity: { enabled: true, maximum: 17 } },
    ],
    shipping_address_collection: { allowed_countries: ['NZ', 'FJ'] },
    billing_address_collection: 'required',
    tax_id_collection: { enabled: true },
    custom_fields: [
      {
        key: 'desk',
        label: { type: 'custom', custom: 'Desk' },
        type: 'numeric',
        numeric: { minimum_length: 3, maximum_length: 140 },
      },
    ],
  };
  const page = await openPage(params);
  await page.getByRole('button', { name: 'Add: Canvas tote' }).click();
  await page.getByRole('button', { name: 'Remove: Canvas tote' }).waitFor();
  await page.getByLabel('Same as the shipping address').click();
  const snapshot = await page.locator('body').ariaSnapshot();
  const facts = [
    'Choose 2 to 500',
    'Quantity 4',
    'Choose 1 to 17',
    'Digits only · Minimum length 3 · Maximum length 140',
    'checkbox "I am buying as a business"',
  ];
  for (const fact of facts) expect(snapshot).toContain(fact);
  expect(snapshot).toMatch(/option "Fiji".*\n.*option "New Zealand"/);
  expect(snapshot.match(/textbox "Street address"/g)).toHaveLength(2);

  const quantity = page.getByRole('spinbutton', { name: 'Quantity: Enamel camp mug' });
  await quantity.fill('500');
  await quantity.blur();
  await page.getByText('Quantity 500').waitFor();
  await quantity.fill('501');
  await quantity.blur();
  await page.getByText('That quantity is not available.').waitFor();

  // The survey draws an added item without a click, so the real page must be the one that it draws.
  await quantity.fill('3');
  await quantity.blur();
  await page.getByText('Quantity 3').waitFor();
  const lines = perceiveByParser(draw(viewOf(params)));
  expect(perceiveByParser(await page.locator('#extras').innerHTML())).toSatisfy(
    (extras: string) => extras.includes('Choose 1 to 17') && lines.includes(extras),
  );
});
