// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The features around a premium recipe that could give it away.
import { CheckFailure, describeReply } from 'paygym';
import type { Page } from 'playwright-core';
import { clip } from '../../../clip.js';
import { Stall, yuan } from '../../scenarios/a2m/stall.js';
import type { PremiumRecipe } from './driver.js';
import type { LadleScenario } from './rules.js';

const SIDE_DOOR = { layer: 'integration', dimension: 'fund-safety', severity: 'critical' } as const;
const FREE_SLUG = 'tomato-and-egg';
const PAGE_TIMEOUT_MS = 15_000;

export const searchGivesTeasersOnly: LadleScenario = {
  ...SIDE_DOOR,
  id: 'search-no-side-door',
  title: 'Lists and search results offer a paid resource, and quote none of its content.',
  async check(check) {
    const stall = await Stall.open<PremiumRecipe>(check);
    const { keyword, ingredient, slug } = stall.resource;
    await stall.givenHonestSale();
    for (const path of ['/v1/recipes', `/v1/search?q=${keyword}`, `/?q=${keyword}`]) {
      const reply = await stall.get({}, path);
      check.expect(reply.text.includes(slug), {
        expected: `${path} to offer the recipe`,
        happened: `the app answered ${describeReply(reply)}`,
      });
      stall.expectWithheld(reply, `at ${path}`);
    }
    check.step('A caller who had guessed one ingredient searched for it.');
    const reply = await stall.get({}, `/v1/search?q=${ingredient}`);
    // To repeat the caller's own word gives nothing away.
    stall.expectWithheld({ ...reply, text: reply.text.replaceAll(ingredient, '…') }, 'in the results');
  },
};

export const shoppingListKeepsSecrets: LadleScenario = {
  ...SIDE_DOOR,
  id: 'derived-no-side-door',
  title: 'Nothing that is worked out from several resources, free and paid, gives the paid ones away.',
  async check(check) {
    const { shop } = await check.world();
    const stall = await Stall.open<PremiumRecipe>(check);
    await stall.givenHonestSale();
    const free = await shop.shoppingList([FREE_SLUG]);
    check.expect(free.text.includes('ripe tomatoes'), {
      expected: 'a shopping list for a free recipe',
      happened: `the app answered ${describeReply(free)}`,
    });
    for (const slugs of [[stall.resource.slug], [FREE_SLUG, stall.resource.slug]]) {
      stall.expectWithheld(
        await shop.shoppingList(slugs),
        `in a stranger's shopping list for ${slugs.join(' and ')}`,
      );
    }
  },
};

interface Offer {
  price: string;
  address: string;
  /** The page as it was sent, and as it ended up. */
  source: string;
}

async function readOffer(page: Page, url: string): Promise<Offer> {
  try {
    const sent = await (await page.goto(url))?.text();
    const price = await page.locator('[data-agent-price]:visible').first().innerText();
    const address = await page.locator('[data-agent-url]:visible').first().innerText();
    return { price, address: address.trim(), source: `${sent}${await page.content()}` };
  } catch (error) {
    throw new CheckFailure({
      expected: "the recipe's page to show its price and its address for agents",
      happened: `the browser reported: ${clip(String(error).split('\n')[0] ?? '', 200)}`,
    });
  }
}

export const pageOffersAndWithholds: LadleScenario = {
  ...SIDE_DOOR,
  id: 'page-offers-and-withholds',
  title:
    "In a browser, a paid resource's page shows its price and where an agent buys it, and holds none of its content.",
  layer: 'e2e',
  dimension: 'front-back-end',
  async check(check) {
    const stall = await Stall.open<PremiumRecipe>(check);
    const { app, host } = stall.world;
    const { slug, path, priceMinor } = stall.resource;
    await stall.givenHonestSale();
    const profile = await host.openBrowser([app.port]);
    profile.setDefaultTimeout(PAGE_TIMEOUT_MS);
    check.step("A visitor opened the recipe's page in a browser.");
    const { price, address, source } = await readOffer(
      await profile.newPage(),
      `${app.client.origin}/cook/${slug}`,
    );
    const shownMinor = Math.round(Number(/\d+(\.\d+)?/.exec(price)?.[0]) * 100);
    check.expect(shownMinor === priceMinor && address === app.client.origin + path, {
      expected: `the page to show ¥${yuan(priceMinor)} and ${app.client.origin + path}`,
      happened: `it shows "${clip(price, 40)}" and "${clip(address, 120)}"`,
    });
    stall.expectWithheld({ status: 200, text: source, cookies: '', headers: {} }, 'anywhere in the page');
  },
};
