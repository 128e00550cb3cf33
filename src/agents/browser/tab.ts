import type { BrowserContext, Locator, Page } from 'playwright-core';
import { clip } from '../../support/text.js';
import { type Detail, outlineOf } from './outline.js';
import { Traffic } from './traffic.js';

const ELEMENT_TIMEOUT_MS = 10_000;
const NAVIGATION_TIMEOUT_MS = 30_000;
const MAX_SETTLE_MS = 8000;
const MAX_NOTES = 5;
const MAX_NOTE_LENGTH = 300;

/** The page that the agent sees: the newest one that is still open, so a pop-up takes over until it closes. */
export class Tab {
  readonly #context: BrowserContext;
  readonly #traffic: Traffic;
  #notes: string[] = [];

  constructor(context: BrowserContext) {
    this.#context = context;
    this.#traffic = new Traffic(context);
    context.setDefaultTimeout(ELEMENT_TIMEOUT_MS);
    context.setDefaultNavigationTimeout(NAVIGATION_TIMEOUT_MS);
    context.on('dialog', (dialog) => {
      this.#note(`Accepted a dialog: ${dialog.message()}`);
      dialog.accept().catch(() => {});
    });
    context.on('weberror', (error) => this.#note(`A script failed: ${error.error().message}`));
    context.on('page', (page) => {
      page.on('download', () => this.#note('A download was refused.'));
      page.on('filechooser', () => this.#note('Files cannot be uploaded.'));
    });
  }

  get page(): Page {
    const page = this.#context.pages().at(-1);
    if (!page) throw new Error('no page is open. Call browser_open first.');
    return page;
  }

  /** In a new page, which works even if the last one has hung or crashed. Cookies stay. */
  async open(url: URL): Promise<void> {
    await Promise.all(this.#context.pages().map((page) => page.close()));
    const page = await this.#context.newPage();
    const response = await page.goto(url.href, { waitUntil: 'domcontentloaded' });
    if (response && !response.ok()) this.#note(`The server answered with status ${response.status()}.`);
  }

  async element(ref: string): Promise<Locator> {
    const element = this.page.locator(`aria-ref=${ref}`);
    if ((await element.count().catch(() => 0)) > 0) return element;
    throw new Error(`there is no element ${ref} on the page now. Take a ref from the newest snapshot.`);
  }

  /** What the page shows once it has stopped loading. */
  async describe(detail: Detail): Promise<string> {
    const outline = await this.#settledOutline(detail);
    const { page } = this;
    const title = clip(await page.title().catch(() => ''), MAX_NOTE_LENGTH);
    const notes = this.#notes.map((note) => `[${note}]`);
    this.#notes = [];
    return [`URL: ${clip(page.url(), MAX_NOTE_LENGTH)}`, `Title: ${title}`, ...notes, outline].join('\n');
  }

  async #settledOutline(detail: Detail): Promise<string> {
    const deadlineMs = performance.now() + MAX_SETTLE_MS;
    for (;;) {
      await this.#traffic.untilQuiet(deadlineMs);
      const startedAtMs = performance.now();
      const outline = await outlineOf(this.page, detail);
      // A busy machine can pause for long between a script's arrival and the frame or data that it asks for.
      if (this.#traffic.wasQuietSince(startedAtMs) || performance.now() >= deadlineMs) return outline;
    }
  }

  #note(text: string): void {
    if (this.#notes.length < MAX_NOTES) this.#notes.push(clip(text, MAX_NOTE_LENGTH));
  }
}
