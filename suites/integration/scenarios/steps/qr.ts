// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Page } from 'playwright-core';

/** What a phone pointed at the page would read, however the code is drawn. */
export async function scanQrCode(page: Page): Promise<string | undefined> {
  // Imported here, so that listing tasks stays quick.
  const [{ PNG }, jsqr] = await Promise.all([import('pngjs'), import('jsqr')]);
  const { data, width, height } = PNG.sync.read(await page.screenshot({ fullPage: true }));
  return jsqr.default.default(new Uint8ClampedArray(data), width, height)?.data || undefined;
}
