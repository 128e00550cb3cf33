import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { readCheckConfig } from '../../src/check/config.js';
import type { CheckConfig, CheckReport } from '../../src/contract/app-check.js';
import { packageRoot } from '../../src/support/paths.js';
import { makeScratchFolder, removeFolder } from '../../src/support/scratch.js';
import { shellCommand } from '../../src/support/shell.js';
import checker from '../../suites/integration/check/main.js';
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

/** The config of `full-shop.mjs`, with these of its switches on. */
export function fullShop(...switches: string[]) {
  const loginAs = (user: string) => ({ headers: { user } });
  return {
    provider: 'alipay',
    start: shellCommand([process.execPath, join(packageRoot, 'tests/check/full-shop.mjs')]),
    env: { SWITCHES: switches.join(','), TIMEOUT_MS: '$GATEWAY_TIMEOUT_MS' },
    login: { customer: loginAs('ada'), 'other-customer': loginAs('ben'), staff: loginAs('sam') },
    order: { post: '/orders', json: { amount: '$amount', name: '$name' } },
    pay: 'POST /orders/$id/pay',
    read: { get: '/orders/$id', 'handed-over': 'parcels', 'refunded-cents': 'refundedCents' },
    refresh: 'POST /orders/$id/sync',
    cancel: 'POST /orders/$id/cancel',
    refund: { post: '/orders/$id/refund', json: { amount: '$amount', requestId: '$requestId' } },
    jobs: 'POST /jobs',
    clock: 'none',
    'break-hand-over': 'POST /orders/$id/break',
    'mend-hand-over': 'POST /orders/$id/mend',
  };
}

export async function writeConfig(folder: string, config: object): Promise<string> {
  const file = join(folder, 'paygym.check.yaml');
  await writeFile(file, stringify(config));
  return file;
}

/** Unlike `scratchFolder`, it serves tests that run together. */
export async function withConfig<T>(settings: object, use: (config: CheckConfig) => Promise<T>): Promise<T> {
  const folder = await makeScratchFolder('check');
  try {
    return await use(await readCheckConfig(await writeConfig(folder, settings), checker.providers));
  } finally {
    await removeFolder(folder);
  }
}

export function checkInProcess(settings: object, only: string[] = []): Promise<CheckReport> {
  const options = { seed: 0, only, command: 'paygym check', announce() {} };
  return withConfig(settings, (config) => checker.check(config, options));
}

export async function check(folder: string, args: readonly string[] = [], env: Record<string, string> = {}) {
  const { stdout, stderr, exitCode } = await paygym(['check', '--json', ...args], { cwd: folder, env });
  if (!stdout) throw new Error(stderr);
  return { report: JSON.parse(stdout) as CheckReport, stderr, exitCode };
}
