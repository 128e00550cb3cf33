import { chmodSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundleStripeSimulator } from './bundle.mjs';
import { bundleReportPage } from './report-page.mjs';
import { giveUp, ROOT, succeeds } from './shell.mjs';

const STAMP = join(ROOT, 'dist/.built');

export async function build() {
  rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
  if (!succeeds([join(ROOT, 'node_modules/.bin/tsc')])) giveUp('The build failed. Fix the errors above.');
  await bundleStripeSimulator();
  await bundleReportPage();
  await writeTaskIndex();
  chmodSync(join(ROOT, 'dist/src/cli/main.js'), 0o755);
  writeFileSync(STAMP, '');
}

async function writeTaskIndex() {
  const { writeOwnIndex } = await import(pathToFileURL(join(ROOT, 'dist/src/run/task-index.js')).href);
  await writeOwnIndex();
}

/** Folders count too, because deleting a file changes only its folder's time. */
export function isBuildStale() {
  const folders = ['src', 'suites', 'scripts/setup'];
  const sources = folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  const builtAt = modifiedAt(STAMP);
  return [...folders, 'tsconfig.json', 'package.json', ...sources].some(
    (path) => modifiedAt(join(ROOT, path)) > builtAt,
  );
}

/** @param {string} path */
export function modifiedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
