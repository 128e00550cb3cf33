// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Page } from 'playwright-core';

/** Decoding is slow, and a page that shows no code is scanned again and again. */
const lastScans = new WeakMap<Page, { picture: Buffer; value: string | undefined }>();

/** What a phone pointed at the page would read, however the code is drawn. */
export async function scanQrCode(page: Page): Promise<string | undefined> {
  // Imported here, so that listing tasks stays quick.
  const [{ PNG }, jsqr] = await Promise.all([import('pngjs'), import('jsqr')]);
  const picture = await page.screenshot({ fullPage: true });
  const last = lastScans.get(page);
  if (last?.picture.equals(picture)) return last.value;
  const { data, width, height } = PNG.sync.read(picture);
  const value = jsqr.default.default(new Uint8ClampedArray(data), width, height)?.data || undefined;
  lastScans.set(page, { picture, value });
  return value;
}
