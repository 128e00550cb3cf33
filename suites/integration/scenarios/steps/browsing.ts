// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure, clip } from 'paygym';
import type { BrowserContext, Frame, Page } from 'playwright-core';
import type { OrderState } from '../../drivers/shop.js';
import { eventually } from '../../world/waiting.js';
import type { Purchase } from './purchase.js';

/** Long enough for a browser that shares two cores with other gradings. */
const ACTION_TIMEOUT_MS = 15_000;

/** The customer, in Chromium, at one order's page. */
export class Visit {
  readonly #purchase: Purchase;
  readonly #profile: BrowserContext;
  /** The tab that the customer is looking at. */
  page: Page;

  static async begin(purchase: Purchase): Promise<Visit> {
    const { host, app, gateway, shop } = purchase.world;
    const profile = await host.openBrowser([app.port, gateway.port]);
    profile.setDefaultTimeout(ACTION_TIMEOUT_MS);
    profile.on('dialog', (dialog) => dialog.accept().catch(() => {}));
    profile.on('request', (request) => {
      const tradeId = gateway.tradeRequested(request.url(), request.postData());
      if (tradeId !== undefined) purchase.adoptTrade(tradeId);
    });
    await purchase.check.given('the customer can log in', () => shop.pages.logIn(profile));
    return new Visit(purchase, profile, await profile.newPage());
  }

  private constructor(purchase: Purchase, profile: BrowserContext, page: Page) {
    this.#purchase = purchase;
    this.#profile = profile;
    this.page = page;
  }

  /** What goes wrong in a submitted page is the solution's failure, not an error of the grader. */
  async attempt<T>(expected: string, action: () => Promise<T>): Promise<T> {
    try {
      return await action();
    } catch (error) {
      if (error instanceof CheckFailure) throw error;
      const [cause = ''] = String(error instanceof Error ? error.message : error).split('\n');
      throw new CheckFailure({ expected, happened: `the browser reported: ${clip(cause, 200)}` });
    }
  }

  async open(url: string, description: string): Promise<void> {
    this.#purchase.check.step(`The customer opened ${description} in a browser.`);
    await this.attempt(`${description} to load`, () => this.page.goto(url));
  }

  openOrderPage(): Promise<void> {
    const { world, order } = this.#purchase;
    return this.open(world.shop.pages.orderUrl(order), "the order's page");
  }

  /** Presses the pay button, and returns the frame that the cashier appears in: this tab, a new one or an iframe. */
  async goToCashier(): Promise<Frame> {
    const { check, world } = this.#purchase;
    const button = world.shop.pages.payButton(this.page);
    const isOffered = await eventually(() => button.isVisible().catch(() => false), Boolean);
    check.expect(isOffered, {
      expected: "a button to pay on the order's page",
      happened: `there is ${isOffered ? 'one' : 'none'}`,
    });
    check.step('The customer pressed the button to pay.');
    await this.attempt('the button to work', () => button.click());
    const cashier = await eventually(() => this.#findCashier(), Boolean, undefined, ACTION_TIMEOUT_MS);
    if (cashier) return cashier;
    throw new CheckFailure({
      expected: 'the button to lead to the cashier',
      happened: await this.#describePage(),
    });
  }

  async confirmPayment(cashier: Frame): Promise<void> {
    const { check, world } = this.#purchase;
    check.step('The customer confirmed the payment at the cashier.');
    this.page = cashier.page();
    const button = cashier.getByRole('button', { name: world.gateway.confirmButton });
    await this.attempt('the cashier to take the payment and send the customer back', () => button.click());
  }

  /** Waits for the page to show a state. If it does not, the customer may `retry` once. */
  async expectStateShown(state: OrderState, retry?: () => Promise<unknown>): Promise<void> {
    const { check, world } = this.#purchase;
    const look = (): Promise<OrderState | undefined> =>
      world.shop.pages.stateShown(this.page).catch(() => undefined);
    const isWanted = (shown: OrderState | undefined): boolean => shown === state;
    let shown = await eventually(look, isWanted);
    if (!isWanted(shown) && retry) {
      await retry();
      shown = await eventually(look, isWanted);
    }
    check.expect(isWanted(shown), {
      expected: `the customer to see the order as ${state}`,
      happened: shown ? `the page shows it as ${shown}` : await this.#describePage(),
    });
  }

  close(): Promise<void> {
    return this.#profile.close();
  }

  async #findCashier(): Promise<Frame | undefined> {
    const { gateway } = this.#purchase.world;
    const frames = this.#profile.pages().flatMap((page) => page.frames());
    for (const frame of frames.filter((candidate) =>
      candidate.url().startsWith(`http://127.0.0.1:${gateway.port}/`),
    )) {
      const button = frame.getByRole('button', { name: gateway.confirmButton });
      if (this.#purchase.tradeIds.length > 0 && (await button.isVisible().catch(() => false))) return frame;
    }
    return undefined;
  }

  async #describePage(): Promise<string> {
    const text = await this.page.innerText('body', { timeout: 2000 }).catch(() => '');
    return `the browser is at ${clip(this.page.url(), 80)}, which reads: ${clip(text.replace(/\s+/g, ' '), 300)}`;
  }
}
