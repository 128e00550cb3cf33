import { once } from 'node:events';
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it, onTestFinished, vi } from 'vitest';
import { freePort } from '../../src/support/free-port.js';
import { packageRoot } from '../../src/support/paths.js';
import { APP, check, ON_ALIPAY, ON_STRIPE, writeConfig } from '../check/fixtures.js';
import { paygym } from '../support/cli.js';
import { processesMarked } from '../support/processes.js';
import { scratchFolder } from '../support/scratch.js';

it.each([
  ['Starting the app', /exited with code 3/, { ...ON_ALIPAY, start: 'exit 3' }],
  ['Reading the order', /no field "state"/, { ...ON_ALIPAY, read: { get: '/orders/$id', state: 'state' } }],
  ['Reaching the cashier', /never called the simulator/, { ...ON_ALIPAY, env: { BUG: 'not-pointed' } }],
  ['Reaching the cashier', /wrong key/, { ...ON_ALIPAY, env: { ALIPAY_APP_ID: '2021000000000001' } }],
  ['Reaching the cashier', /wrong key/, { ...ON_STRIPE, env: { STRIPE_API_KEY: 'sk_test_other' } }],
  ['Notifying the app', /address is wrong.*404/, { ...ON_ALIPAY, env: { NOTIFY_PATH: '/notice' } }],
  ['Notifying the app', /wrong key or secret/, { ...ON_STRIPE, env: { STRIPE_WEBHOOK_SECRET: 'other' } }],
])('stops at "%s" with %s', async (step, cause, config) => {
  const folder = await scratchFolder();
  await writeConfig(folder, config);
  const { report, exitCode } = await check(folder);
  expect(report).toMatchObject({
    verdict: 'not-checked',
    findings: [],
    problem: { step, cause: expect.stringMatching(cause) },
  });
  expect(exitCode).toBe(2);
});

it("finds nothing in a task's reference", async () => {
  const folder = join(await scratchFolder(), 'shop');
  await paygym(['start', 'alipay/page-pay/advanced', folder, '--reference']);
  await copyFile(join(packageRoot, 'tests/check/tea-shop.yaml'), join(folder, 'paygym.check.yaml'));
  const { report, exitCode } = await check(folder);
  expect(report.findings).toEqual([]);
  expect(report.notRun.map(({ id }) => id)).toEqual(['write-fails-midway']);
  expect([exitCode, report.verdict]).toEqual([0, 'incomplete']);
});

it('blames a crash on the scenario that caused it, and nothing on orders that a restart forgets', async () => {
  const folder = await scratchFolder();
  await writeConfig(folder, { ...ON_ALIPAY, env: { BUG: 'dies' } });
  const forgetting = await check(folder, ['--only', 'notify-replay,crash-forgets-nothing']);
  expect(forgetting.report.findings).toEqual([]);
  expect(forgetting.report.passed.map(({ id }) => id)).toEqual(['happy-path', 'notify-replay']);
  const { report } = await check(folder, ['--only', 'notify-replay,notify-unsigned']);
  expect(report.findings).toMatchObject([{ id: 'notify-unsigned', happened: 'it died or hung' }]);
});

const DRIVER = `import type { CheckDriverFactory } from 'paygym';

const connect: CheckDriverFactory = ({ origin }) => {
  const send = async (method: string, path: string, body?: string) => {
    const response = await fetch(origin + path, { method, body, redirect: 'manual' });
    return { status: response.status, text: await response.text(), location: response.headers.get('location') ?? undefined };
  };
  return {
    features: ['price'],
    order: async ({ cents }) => JSON.parse((await send('POST', '/orders', JSON.stringify({ cents }))).text),
    pay: (id) => send('POST', '/orders/' + id + '/pay'),
    read: async (id) => ({ state: JSON.parse((await send('GET', '/orders/' + id)).text).status === 'paid' ? 'paid' : 'unpaid' }),
    visit: (path) => send('GET', path),
  };
};
export default connect;
`;

it('checks a running app twice, through a TypeScript driver', async () => {
  const folder = await scratchFolder();
  const cache = { PAYGYM_CACHE: join(folder, 'cache') };
  const place = { url: `http://127.0.0.1:${await freePort()}`, 'simulator-port': await freePort() };
  await writeFile(join(folder, 'driver.ts'), DRIVER);
  await writeConfig(folder, { provider: 'stripe', webhook: '/notify', driver: 'driver.ts', ...place });
  const settings = JSON.parse(
    (await paygym(['check', '--env', '--json'], { cwd: folder, env: cache })).stdout,
  );
  const app = execa(process.execPath, [APP], { env: { ...settings, BUG: 'trusts-return' }, reject: false });
  onTestFinished(() => void app.kill());
  await once(app.stdout, 'data');

  for (let checks = 0; checks < 2; checks++) {
    const only = 'return-not-proof,amounts-exact,notify-replay,crash-forgets-nothing';
    const { report } = await check(folder, ['--only', only], cache);
    expect(report.findings.map(({ id }) => id)).toEqual(['return-not-proof']);
    expect(report.passed.map(({ id }) => id)).toEqual(['happy-path', 'amounts-exact']);
    expect(report.notRun.find(({ id }) => id === 'crash-forgets-nothing')?.reason).toContain('"start"');
  }

  // The same app, as it dies of the first forgery.
  app.kill();
  await app;
  const frail = execa(process.execPath, [APP], { env: { ...settings, BUG: 'dies' }, reject: false });
  onTestFinished(() => void frail.kill());
  await once(frail.stdout, 'data');
  const { report, exitCode } = await check(folder, ['--only', 'notify-unsigned'], cache);
  expect([exitCode, report.findings[0]?.id]).toEqual([1, 'keeps-running']);
});

it('lists what chaos cannot do to an app, and finds what it can', async () => {
  const cwd = await scratchFolder();
  await writeConfig(cwd, { ...ON_ALIPAY, env: { BUG: 'replay' } });
  const { stdout, exitCode } = await paygym(['check', '--chaos', '--seeds', '5', '--json'], { cwd });
  const { finding, notRun } = JSON.parse(stdout);
  expect([exitCode, finding?.invariant.id]).toEqual([1, 'handed-over-once']);
  expect(notRun.map(({ id }: { id: string }) => id)).toEqual(
    expect.arrayContaining(['delivered-or-refunded', 'refunds-booked-exactly', 'time', 'cancel']),
  );
});

it.each(['SIGINT', 'SIGKILL'] as const)('leaves nothing of the app running after %s', async (signal) => {
  const cwd = await scratchFolder();
  const sleeper = `'${process.execPath}' -e 'setTimeout(() => {}, 60000)' '${cwd}'`;
  await writeConfig(cwd, { ...ON_ALIPAY, start: `${sleeper} & echo up > started; ${sleeper}` });
  const running = paygym(['check'], { cwd });
  await vi.waitFor(() => readFile(join(cwd, 'started')), 60_000);
  expect(processesMarked(cwd)).not.toEqual([]);
  running.kill(signal);
  await running;
  await vi.waitFor(() => expect(processesMarked(cwd)).toEqual([]), 20_000);
});
