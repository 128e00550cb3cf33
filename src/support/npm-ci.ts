// Installing a lockfile's packages into the cache, where a folder that is only half filled would stay for good.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from './text.js';

export const NPM_CI: readonly string[] = [
  ...['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error'],
  // Whatever the user's own settings say. Native programs, such as esbuild's, come as optional packages.
  ...['--global=false', '--include=optional', '--bin-links', '--engine-strict=false'],
  // Offline, this gives up after 13 seconds, where npm's defaults take 70.
  ...['--fetch-retries=3', '--fetch-retry-mintimeout=1000', '--fetch-retry-factor=3'],
];

/** npm 10 can exit with status 0 when its downloads fail. Only a finished install writes its list of packages. */
export function assertNpmFinished(folder: string): void {
  const { dependencies = {} } = JSON.parse(decodeText(readFileSync(join(folder, 'package.json'))));
  if (Object.keys(dependencies).length === 0) return;
  if (existsSync(join(folder, 'node_modules/.package-lock.json'))) return;
  throw new Error('npm ended before it had installed every package.');
}

/** npm follows the reason for a failed download with its own stack trace. */
export function withoutNpmTrace(output: string): string {
  return output.replace(/\nnpm (error|ERR!) +at .*/s, '');
}
