// The files that `paygym check` writes. None replaces a file that exists.
import { existsSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import type { AppChecker, CheckReport } from '../contract/app-check.js';
import { UsageError } from '../support/errors.js';
import { writeNewFile } from '../support/write-pieces.js';
import { announce, print } from './output.js';

type Render = (report: CheckReport) => Promise<string>;

const RENDERERS: Readonly<Record<string, Render>> = {
  '.html': async (report) => (await import('../report/check/html.js')).renderCheckHtml(report),
  '.xml': async (report) => (await import('../report/check/junit.js')).renderCheckJunit(report),
  '.json': async (report) => `${JSON.stringify(report, null, 2)}\n`,
};

function assertFree(path: string, advice: string): void {
  if (existsSync(path)) throw new UsageError(`${path} already exists. ${advice}`);
  if (!existsSync(dirname(resolve(path))))
    throw new UsageError(`The folder for ${path} does not exist. Create it first.`);
}

/** Refuses a bad name before the check is run. Returns the function that writes the reports. */
export function prepareReports(paths: readonly string[]): (report: CheckReport) => Promise<void> {
  const files = [...new Set(paths)].map((path) => {
    const render = RENDERERS[extname(path).toLowerCase()];
    if (!render)
      throw new UsageError(`--out takes a file that ends in .html, .xml (JUnit) or .json, not ${path}.`);
    assertFree(path, 'Give --out a new file name.');
    return { path, render };
  });
  return async (report) => {
    for (const { path, render } of files) {
      await writeNewFile(path, [await render(report)]);
      announce(`Wrote ${path}`);
    }
  };
}

export async function writeSampleConfig(checker: AppChecker, provider: string, file: string): Promise<void> {
  assertFree(file, 'It was left as it is.');
  await writeNewFile(file, [checker.sampleConfig(provider)]);
  print(`Wrote ${file}. Put your app's routes in it, and point its SDK at the simulator:\n`);
  print(`\n${checker.sdkLines(provider)}\n\nThen run paygym check.`);
}
