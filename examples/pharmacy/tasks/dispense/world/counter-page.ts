// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type Check, CheckFailure, type GradingHost } from 'paygym';
import type { DispenseRequest } from './counter.js';
import { type Order, readRecords } from './records.js';
import type { World } from './world.js';

type Page = Awaited<ReturnType<Awaited<ReturnType<GradingHost['openBrowser']>>['newPage']>>;

const PAGE_TIMEOUT_MS = 20_000;
const DISPENSE_ROUTE = '**/api/dispense';

/** The counter in Chromium, as a pharmacist uses it. */
export class CounterPage {
  readonly #check: Check<World>;
  readonly #world: World;
  readonly #page: Page;

  private constructor(check: Check<World>, world: World, page: Page) {
    this.#check = check;
    this.#world = world;
    this.#page = page;
  }

  static async open(check: Check<World>, world: World): Promise<CounterPage> {
    const browser = await world.host.openBrowser([world.app.port]);
    browser.setDefaultTimeout(PAGE_TIMEOUT_MS);
    return new CounterPage(check, world, await browser.newPage());
  }

  async dispense({ patientId, medicine, packs, prescription }: DispenseRequest): Promise<void> {
    await this.#do('Opens the counter and enters the order', async (page) => {
      await page.goto(this.#world.app.client.origin);
      await page.getByLabel('Health number', { exact: true }).fill(patientId);
      await page.getByLabel('Medicine code', { exact: true }).fill(medicine);
      await page.getByLabel('Packs', { exact: true }).fill(String(packs));
      await page.getByLabel('Prescription', { exact: true }).fill(prescription);
    });
    await this.pressDispense();
  }

  pressDispense(): Promise<void> {
    return this.#do('Presses "Dispense"', async (page) => {
      const press = page.getByRole('button', { name: 'Dispense', exact: true }).click();
      await Promise.all([page.waitForRequest(DISPENSE_ROUTE), press]);
    });
  }

  /** Waits for a message, and gives the role of the element that shows it. */
  outcome(): Promise<string | null> {
    return this.#do('Waits for a message', (page) =>
      messagesIn(page, '[role="status"], [role="alert"]').getAttribute('role'),
    );
  }

  async expectMessage(role: 'status' | 'alert'): Promise<void> {
    await this.#do(`Waits for a message with the role "${role}"`, (page) =>
      messagesIn(page, `[role="${role}"]`).waitFor(),
    );
  }

  /** The next request to dispense reaches the app, and its answer never reaches the page. */
  async loseNextAnswer(): Promise<void> {
    const { client } = this.#world.app;
    const passOn = async (request: { postDataJSON(): unknown }): Promise<unknown> =>
      client.request('POST', '/api/dispense', { json: request.postDataJSON() });
    await this.#do('Arranges for the next answer to be lost', (page) =>
      page.route(
        DISPENSE_ROUTE,
        async (route) => {
          // The page may have sent anything, and may be gone by now. An error here would end the grader.
          await passOn(route.request()).catch(() => {});
          await route.abort().catch(() => {});
        },
        { times: 1 },
      ),
    );
  }

  /** The page makes up its own request id, so the order takes the one of the first hand-over. */
  async asSent(order: Order): Promise<Order> {
    const { handovers } = await readRecords(this.#world, [order.medicine]);
    return { ...order, requestId: handovers[0]?.requestId ?? order.requestId };
  }

  /** Whatever goes wrong on the solution's page is the solution's failure, and no fault of the grader. */
  async #do<Result>(step: string, action: (page: Page) => Promise<Result>): Promise<Result> {
    this.#check.step(step);
    try {
      return await action(this.#page);
    } catch (error) {
      const [cause] = String(error).split('\n');
      throw new CheckFailure({
        expected: `the page to allow this: ${step}`,
        happened: `it did not: ${cause}`,
      });
    }
  }
}

function messagesIn(page: Page, selector: string): ReturnType<Page['locator']> {
  return page.locator(selector).filter({ hasText: /\S/, visible: true }).first();
}
