// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { setTimeout as delay } from 'node:timers/promises';
import { CheckFailure } from 'paygym';
import type { BrowserContext, Frame, Page } from 'playwright-core';
import { clip } from '../../../clip.js';
import type { SheetAnswer } from '../../drivers/gateway.js';
import type { OrderState } from '../../drivers/shop.js';
import { eventually } from '../../world/waiting.js';
import type { Purchase } from './purchase.js';
import { scanQrCode } from './qr.js';

/** Long enough for a browser that shares two cores with other gradings. */
const ACTION_TIMEOUT_MS = 15_000;
const SCAN_INTERVAL_MS = 150;
const NAVIGATION_TRIES = 4;
const RETRY_PAUSE_MS = 300;
const INTERRUPTED = /net::ERR_ABORTED|interrupted by another navigation/;

const PHONE = {
  viewport: { width: 390, height: 844 },
  isMobile: true,
  hasTouch: true,
  userAgent:
    'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1',
};

/** The page being left may reload itself just then, as after a button's reply. That is no fault of the app's. */
export async function navigate(page: Page, url: string): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      await page.goto(url);
      return;
    } catch (error) {
      if (tries === NAVIGATION_TRIES || !INTERRUPTED.test(String(error))) throw error;
    }
    // A load that is still on its way would interrupt the next try too.
    await delay(RETRY_PAUSE_MS * tries);
  }
}

/** The customer, in Chromium, at one order's page. */
export class Visit {
  readonly #purchase: Purchase;
  readonly #profile: BrowserContext;
  /** The tabs that stand for the customer's phone, while the app's page stays on its own screen. */
  readonly #phoneTabs = new WeakSet<Page>();
  /** The tab that the customer is looking at. */
  page: Page;

  static async begin(
    purchase: Purchase,
    device: 'phone' | 'desktop' = purchase.world.shop.pages.device ?? 'desktop',
  ): Promise<Visit> {
    const { host, app, gateway, shop, recorder } = purchase.world;
    const profile = await host.openBrowser([app.port, gateway.port], device === 'phone' ? PHONE : {});
    recorder?.watchBrowser(profile, app.client.origin);
    profile.setDefaultTimeout(ACTION_TIMEOUT_MS);
    profile.on('dialog', (dialog) => dialog.accept().catch(() => {}));
    profile.on('request', (request) => {
      const tradeId = gateway.tradeRequested(request.url(), request.postData());
      if (tradeId !== undefined) purchase.adoptTrade(tradeId);
    });
    await purchase.check.given('the customer can log in', () => shop.pages.logIn(profile, purchase.order));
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
    await this.attempt(`${description} to load`, () => navigate(this.page, url));
  }

  openOrderPage(): Promise<void> {
    const { world, order } = this.#purchase;
    return this.open(world.shop.pages.orderUrl(order), "the order's page");
  }

  /** Starts paying in the app's own way, and returns the frame in which the customer is asked to confirm. */
  async goToCashier(): Promise<Frame> {
    const { pages } = this.#purchase.world.shop;
    if (pages.enterPaymentCode) return this.#chargeCode(pages.enterPaymentCode.bind(pages));
    if (pages.showsQrCode) {
      const qrCode = await this.readQrCode();
      this.#purchase.openCashier({ qrCode });
      return this.#openOnPhone(qrCode);
    }
    await this.pressPayButton();
    // It may appear in this tab, a new one or an iframe.
    const cashier = await eventually(() => this.#findCashier(), Boolean, undefined, ACTION_TIMEOUT_MS);
    if (cashier) return cashier;
    throw new CheckFailure({
      expected: 'the button to lead to the cashier',
      happened: await this.#describePage(),
    });
  }

  /** Reads the page's QR code from a screenshot. If none is showing, it presses the pay button, once. */
  async readQrCode(): Promise<string> {
    const { check, world } = this.#purchase;
    const button = world.shop.pages.payButton(this.page);
    let isPressed = false;
    const look = async (): Promise<string | undefined> => {
      const value = await scanQrCode(this.page).catch(() => undefined);
      if (value) return value;
      if (!isPressed && (await button.isVisible().catch(() => false))) {
        isPressed = true;
        await this.pressPayButton();
      }
      return delay(SCAN_INTERVAL_MS, undefined);
    };
    const value = await eventually(look, Boolean, undefined, ACTION_TIMEOUT_MS);
    if (!value)
      throw new CheckFailure({
        expected: 'a QR code that can be read',
        happened: await this.#describePage(),
      });
    check.step(`The customer scanned the page's QR code, which reads ${clip(value, 100)}.`);
    return value;
  }

  async pressPayButton(): Promise<void> {
    const { check, world } = this.#purchase;
    const button = world.shop.pages.payButton(this.page);
    const isOffered = await eventually(() => button.isVisible().catch(() => false), Boolean);
    check.expect(isOffered, {
      expected: "a button to pay on the order's page",
      happened: `there is ${isOffered ? 'one' : 'none'}`,
    });
    check.step('The customer pressed the button to pay.');
    await this.attempt('the button to work', () => button.click());
  }

  async confirmPayment(cashier: Frame): Promise<void> {
    const { check, world } = this.#purchase;
    check.step('The customer confirmed the payment at the cashier.');
    if (!this.#phoneTabs.has(cashier.page())) this.page = cashier.page();
    const button = cashier.getByRole('button', { name: world.gateway.confirmButton });
    await this.attempt(
      'the cashier to take the payment and send the customer back',
      () => world.gateway.payInBrowser?.(cashier) ?? button.click(),
    );
  }

  /** Ends the wallet's sheet, truthfully or not. */
  async answerSheet(sheet: Frame, answer: SheetAnswer): Promise<void> {
    const { check, world } = this.#purchase;
    const told = answer.reports
      ? `, and the client was told ${world.gateway.wallet.clientCode(answer.reports)}`
      : '';
    check.step(`The customer ${answer.agrees ? 'paid' : 'did not pay'} in the wallet${told}.`);
    await this.attempt('the wallet to stay open until it is answered', () =>
      world.gateway.wallet.answerSheet(sheet, answer),
    );
  }

  async leaveCashier(cashier: Frame): Promise<void> {
    const { check, world } = this.#purchase;
    check.step('The customer left the cashier without paying.');
    this.page = cashier.page();
    const name = world.gateway.leaveButton;
    const button = cashier.getByRole('button', { name }).or(cashier.getByRole('link', { name, exact: true }));
    await this.attempt('the cashier to let the customer leave', () => button.click());
  }

  /** Whether the page says, just now, that the order or the payment is paid. */
  async claimsPaid(): Promise<boolean> {
    const { pages } = this.#purchase.world.shop;
    const shown = await Promise.all([
      pages.stateShown(this.page).catch(() => undefined),
      pages.resultShown?.(this.page).catch(() => undefined),
    ]);
    return shown.includes('paid');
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

  async #chargeCode(enter: (page: Page, code: string) => Promise<void>): Promise<Frame> {
    const purchase = this.#purchase;
    purchase.check.step("The customer's payment code, which needs a password, was entered at the till.");
    await this.attempt('the till to take a payment code', () =>
      enter(this.page, purchase.newPaymentCode('needs-password')),
    );
    const id = await eventually(() => purchase.openTradeIds.at(-1), Boolean, undefined, ACTION_TIMEOUT_MS);
    if (id) return this.#openOnPhone(purchase.world.gateway.wallet.passwordPageUrl(id));
    throw new CheckFailure({ expected: 'the code to be charged', happened: await this.#describePage() });
  }

  async #openOnPhone(url: string): Promise<Frame> {
    const tab = await this.#profile.newPage();
    this.#phoneTabs.add(tab);
    await this.attempt("the customer's wallet to open", () => tab.goto(url));
    return tab.mainFrame();
  }

  async #findCashier(): Promise<Frame | undefined> {
    const { gateway } = this.#purchase.world;
    const frames = this.#profile.pages().flatMap((page) => page.frames());
    for (const frame of frames.filter((candidate) =>
      candidate.url().startsWith(`http://127.0.0.1:${gateway.port}/`),
    )) {
      const subject = await gateway.wallet.subjectShownIn(frame).catch(() => undefined);
      if (subject !== undefined) this.#purchase.adoptTrade(subject);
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
