import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readTree } from '../../src/sandbox/tree-io.js';
import pack from '../../suites/checkout/pack.js';
import { CHALLENGE_PORT, PRACTICE_KEY } from '../../suites/checkout/venue.js';
import { paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { clientOf, standInAccount } from './live-account.js';

const TASK = 'checkout/classic';

/** A folder whose .env is as Notepad saves one: with a byte order mark and CRLF. */
async function folderWith(env: Record<string, string>) {
  const cwd = await scratchFolder();
  const lines = Object.entries(env).map(([name, value]) => `${name}=${value}\r\n`);
  await writeFile(join(cwd, '.env'), `\uFEFF${lines.join('')}`);
  return cwd;
}

test("the solved workspace has the account's price ids, and grades 100% on a later day", async () => {
  const { env, owner } = await standInAccount();
  const cwd = await folderWith(env);
  const started = await paygym(['start', TASK, 'work', '--live', '--reference'], { cwd });
  expect(started.stdout).toContain(`paygym grade ${TASK} work --live`);

  const { products } = await readJson(cwd, 'work/product_catalog.json');
  expect((await owner.prices.retrieve(products[0].prices[0].id)).lookup_key).toBe('paygym_mug_full');
  const answers = await readJson(cwd, 'work/submission.json');
  const key = Object.keys(answers).find((name) => answers[name].currency === 'gbp') ?? '';
  const { line_items: items, ...others } = answers[key];
  answers[key] = { ...others, 'line_items[0][price]': items[0].price, 'line_items[0][quantity]': 1 };
  await writeFile(join(cwd, 'work/submission.json'), JSON.stringify(answers));
  const laterDay = 'const{now}=Date;Date.now=()=>now()+40*86400000';
  const graded = await paygym(['grade', TASK, 'work', '--live', '--json'], {
    cwd,
    env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(laterDay)}` },
  });
  expect(JSON.parse(graded.stdout)).toMatchObject({ outcome: 'graded', score: 1 });
});

test('a live run is recorded without keys, and kept apart from a simulated one', async () => {
  const { env } = await standInAccount();
  const cwd = await folderWith(env);
  const run = ['run', TASK, '--agent', 'reference', '--seed', '1', '--out'];
  await Promise.all([paygym([...run, 'live', '--live'], { cwd }), paygym([...run, 'simulated'], { cwd })]);

  expect((await readJson(cwd, 'live/run.json')).settings.live).toBe(true);
  const { files } = await readTree(join(cwd, 'live'));
  const written = [...files.values()].map(({ data }) => data.toString()).join();
  expect(written).not.toContain(env.STRIPE_API_KEY);
  expect(await readFile(join(cwd, 'live/report.html'), 'utf8')).toMatch(/paygym grade .* --live/);
  const summary = JSON.parse((await paygym(['report', 'live', 'simulated', '--json'], { cwd })).stdout);
  expect(summary.tasks).toMatchObject([{ meanScore: 1 }, { meanScore: 1 }]);
  expect(summary.warnings).toContainEqual(expect.objectContaining({ kind: 'live-and-simulated' }));
});

test('a live-mode key, or a task without a live form, is refused before any request', async () => {
  const { env, gateway } = await standInAccount();
  const cwd = await folderWith({ ...env, STRIPE_SECRET_KEY: 'sk_live_hush' });
  const [served, run] = await Promise.all([
    paygym(['serve', TASK, '--live'], { cwd }),
    paygym(['run', 'alipay/page-pay/basic', '--agent', 'noop', '--live', '--dry-run'], { cwd }),
  ]);

  expect(served).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('is a live-mode key') });
  expect(served.stderr).not.toContain('hush');
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('cannot use a real account') });
  expect(gateway.journal.entries()).toEqual([]);
});

test('every challenge is served from the account, where the practice key cannot find it', async () => {
  const { env, owner } = await standInAccount();
  const task = await pack.tasks.find(({ id }) => id === TASK)?.live?.({ env });
  const practice = await task?.startPractice?.(0);
  onTestFinished(() => practice?.close());
  const port = practice?.aliases?.get(CHALLENGE_PORT) ?? 0;
  const submission = JSON.parse(String((await task?.starter(0))?.get('submission.json')?.data));

  expect(Object.keys(submission).length).toBeGreaterThan(26);
  for (const key of Object.keys(submission)) {
    const page = await (await fetch(`http://127.0.0.1:${port}/checkout.html?challenge=${key}`)).text();
    const [session] = (await owner.checkout.sessions.list({ limit: 1 })).data;
    expect(page).toContain(
      `data-key="${env.STRIPE_PUBLISHABLE_KEY}" data-secret="${session?.client_secret}"`,
    );
    expect(page).not.toContain(env.STRIPE_API_KEY);
    const retrieval = clientOf(PRACTICE_KEY, port).checkout.sessions.retrieve(session?.id ?? '');
    await expect(retrieval).rejects.toMatchObject({ statusCode: 404 });
  }
});
