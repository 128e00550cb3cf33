import { setTimeout as delay } from 'node:timers/promises';
import type { BrowserContext, Page } from 'playwright-core';

/** The page is the solution's, and may hang. */
const TIMEOUT_MS = 3000;
const JPEG_QUALITY = 70;

/** The browser profiles that one item has opened, and a picture of them when it misses. */
export class ItemCamera {
  readonly #profiles: { profile: BrowserContext; homePort: number | undefined }[] = [];
  #picture: Promise<Buffer | undefined> | undefined;

  watch(profile: BrowserContext, homePort: number | undefined): void {
    this.#profiles.push({ profile, homePort });
  }

  /** Returns at once, so that no check waits for it. */
  shoot(): void {
    const page = this.#pageInView();
    if (!page) return;
    const shot = page.screenshot({ type: 'jpeg', quality: JPEG_QUALITY, timeout: TIMEOUT_MS });
    this.#picture = Promise.race([shot.catch(() => undefined), delay(TIMEOUT_MS, undefined, { ref: false })]);
  }

  /** Never rejects. */
  async picture(): Promise<Buffer | undefined> {
    return this.#picture;
  }

  /** The newest of the solution's own pages, or else the newest of any that was loaded. */
  #pageInView(): Page | undefined {
    const open = this.#profiles
      .flatMap(({ profile, homePort }) => profile.pages().map((page) => ({ page, homePort })))
      .filter(({ page }) => page.url() !== 'about:blank');
    const own = open.findLast(({ page, homePort }) => page.url().startsWith(`http://127.0.0.1:${homePort}/`));
    return (own ?? open.at(-1))?.page;
  }
}
