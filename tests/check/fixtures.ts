import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { CheckReport } from '../../src/contract/app-check.js';
import { packageRoot } from '../../src/support/paths.js';
import { shellCommand } from '../../src/support/shell.js';
import { paygym } from '../support/cli.js';

export const APP = join(packageRoot, 'tests/check/app.mjs');

export const ON_ALIPAY = {
  provider: 'alipay',
  start: shellCommand([process.execPath, APP]),
  order: { post: '/orders', json: { sku: 'mug' }, price: '19.90' },
  pay: 'POST /orders/$id/pay',
  read: { get: '/orders/$id', 'handed-over': 'parcels' },
};
export const ON_STRIPE = { ...ON_ALIPAY, provider: 'stripe', webhook: '/notify' };

export async function writeConfig(folder: string, config: object): Promise<string> {
  const file = join(folder, 'paygym.check.yaml');
  await writeFile(file, stringify(config));
  return file;
}

export async function check(folder: string, args: readonly string[] = [], env: Record<string, string> = {}) {
  const { stdout, stderr, exitCode } = await paygym(['check', '--json', ...args], { cwd: folder, env });
  if (!stdout) throw new Error(stderr);
  return { report: JSON.parse(stdout) as CheckReport, stderr, exitCode };
}
