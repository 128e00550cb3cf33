// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { AppClient, Random, Reply, RequestOptions } from 'paygym';
import { DEFAULT_SERVICE_ID } from 'paygym/gateways';
import { z } from 'zod';
import { expectJson, expectSuccess, logInForCookies } from '../../driver-requests.js';
import type { AgentGateway, Listing, Resource, Sale, SellerDriver } from '../../drivers/a2m.js';
import { yuan } from '../../scenarios/a2m/stall.js';
import type { AppDatabase } from '../../world/database.js';
import type { HostApp } from '../../world/world.js';

export interface PremiumRecipe extends Resource {
  id: number;
  slug: string;
  /** A word of its title that no other recipe has. */
  keyword: string;
  /** Its first ingredient, of which it takes 300 g to serve 2. The first step names it too. */
  ingredient: string;
}

export interface RecipeSale extends Sale {
  authorShareMinor: number;
}

const EDITOR = { email: 'mei@ladle.example', password: 'mise-en-place' };
const savedSchema = z.object({ recipe: z.object({ id: z.number() }) });
const saleSchema = z.object({ reference: z.string(), amount: z.string(), author_share: z.string() });

function minorOf(amount: string): number {
  return Math.round(Number(amount) * 100);
}

export class LadleDriver implements SellerDriver<PremiumRecipe> {
  readonly #client: AppClient;
  readonly #database: AppDatabase;
  readonly #cookies: string;

  constructor(client: AppClient, database: AppDatabase, cookies: string) {
    this.#client = client;
    this.#database = database;
    this.#cookies = cookies;
  }

  async publish(random: Random, listing: Listing = {}): Promise<PremiumRecipe> {
    const { price = yuan(random.integer(200, 6000)), title = 'House special' } = listing;
    const keyword = random.text(10);
    const [ingredient, spice, trick, finish] = [
      random.text(12),
      random.text(12),
      random.text(12),
      random.text(12),
    ];
    const slug = `dish-${keyword}`;
    const reply = await this.#atDesk('POST', '/desk/recipes', {
      slug,
      title: `${title} ${keyword}`,
      summary: 'From a restaurant kitchen.',
      author: 'Zhou Bo',
      minutes: 40,
      servings: 2,
      ingredients: [
        { name: ingredient, quantity: 300, unit: 'g' },
        { name: spice, quantity: 15, unit: 'ml' },
      ],
      steps: [`Sear the ${ingredient} until ${trick}.`, `Serve it ${finish}.`],
      price,
    });
    const { id } = expectJson('adding a recipe', reply, 'the recipe', savedSchema).recipe;
    const secrets = [ingredient, spice, trick, finish];
    return {
      id,
      slug,
      keyword,
      ingredient,
      secrets,
      path: `/v1/recipes/${slug}`,
      priceMinor: minorOf(price),
    };
  }

  async edit(recipe: PremiumRecipe, changes: Record<string, unknown>): Promise<void> {
    expectSuccess('editing a recipe', await this.#atDesk('PATCH', `/desk/recipes/${recipe.slug}`, changes));
  }

  async reprice(recipe: PremiumRecipe, priceMinor: number): Promise<void> {
    await this.edit(recipe, { price: yuan(priceMinor) });
    recipe.priceMinor = priceMinor;
  }

  async rename(recipe: PremiumRecipe, slug: string): Promise<void> {
    await this.edit(recipe, { slug });
    recipe.slug = slug;
    recipe.path = `/v1/recipes/${slug}`;
  }

  get(path: string, options?: RequestOptions): Promise<Reply> {
    return this.#client.request('GET', path, options);
  }

  shoppingList(slugs: readonly string[]): Promise<Reply> {
    return this.#client.request('POST', '/v1/shopping-lists', {
      json: { recipes: slugs.map((slug) => ({ slug })) },
    });
  }

  async sales({ id }: PremiumRecipe): Promise<RecipeSale[]> {
    const sql = 'SELECT reference, amount, author_share FROM sales WHERE recipe_id = ? LIMIT 100';
    return (await this.#database.rows(saleSchema, sql, id)).map((row) => ({
      tradeNo: row.reference,
      amountMinor: minorOf(row.amount),
      authorShareMinor: minorOf(row.author_share),
    }));
  }

  runJobs(): Promise<Reply> {
    return this.#atDesk('POST', '/desk/chores', {});
  }

  #atDesk(method: string, path: string, json: unknown): Promise<Reply> {
    return this.#client.request(method, path, { json, cookies: this.#cookies });
  }
}

export const ladle: HostApp<LadleDriver, AgentGateway> = {
  entry: 'src/server.ts',
  settings: () => ({ ALIPAY_SERVICE_ID: DEFAULT_SERVICE_ID }),
  async connect(client, database) {
    return new LadleDriver(client, database, await logInForCookies(client, '/desk/login', EDITOR));
  },
};
