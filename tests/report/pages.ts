import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Browser, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { expect, onTestFinished } from 'vitest';
import { renderReport } from '../../src/report/html.js';
import type { RunRecord } from '../../src/run/records.js';

export const PICTURE = PNG.sync.write(new PNG({ width: 4, height: 3 }));

export const PATIENTLY = { timeout: 20_000, interval: 25 };

export async function writeFiles(directory: string, files: Record<string, string | Buffer>): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(directory, path)), { recursive: true });
    await writeFile(join(directory, path), content);
  }
}

export function writeRun({ directory, manifest, results }: RunRecord): Promise<void> {
  const files = results.map((result) => [
    `attempts/${result.attempt.id}/result.json`,
    JSON.stringify(result),
  ]);
  return writeFiles(directory, { ...Object.fromEntries(files), 'run.json': JSON.stringify(manifest) });
}

export function pageText(...given: Parameters<typeof renderReport>): Promise<string> {
  return text(renderReport(...given));
}

/** A page that fails the test if its script throws. */
export async function newPage(browser: Browser, width = 1200): Promise<Page> {
  const page = await browser.newPage({ viewport: { width, height: 600 } });
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  page.setDefaultTimeout(PATIENTLY.timeout);
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  return page;
}

/** Waits until the page's main text matches, and returns it. */
export async function shown(page: Page, pattern: RegExp | string): Promise<string> {
  const mainText = (): Promise<string> => page.locator('main').innerText();
  await expect.poll(mainText, PATIENTLY).toMatch(pattern);
  return mainText();
}
