import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { check, ON_ALIPAY, writeConfig } from './fixtures.js';

it('reports a finding in every format, lists what it could not run, and passes on no live key', async () => {
  const folder = await scratchFolder();
  const env = { BUG: 'replay', SEEN_FILE: 'seen.json', COPY: '$BILLING_KEY' };
  await writeConfig(folder, { ...ON_ALIPAY, env, skip: { 'notify-wrong-app': '<b>one app</b>' } });
  const only = 'notify-replay,notify-unsigned,notify-wrong-seller,notify-wrong-app,refund-all';
  const args = ['--seed', '7', '--only', only, '--out', 'check.xml', '--out', 'check.html'];
  const { report, stderr, exitCode } = await check(folder, args, {
    BILLING_KEY: 'sk_live_madeup',
    OWN: 'kept',
  });

  expect([exitCode, report.verdict]).toEqual([1, 'unsafe']);
  expect(report.findings).toMatchObject([
    {
      id: 'notify-replay',
      level: 'unsafe',
      happened: expect.stringContaining('handed over 2 times'),
      loss: { amount: 1990, unit: 'CNY' },
      replay: 'paygym check --seed 7 --only notify-replay',
    },
    { id: 'notify-wrong-seller', level: 'advice' },
  ]);
  expect(report.findings[0]?.timeline.filter(({ text }) => text.includes('notification'))).toHaveLength(2);
  expect(report.passed.map(({ id }) => id)).toEqual(['happy-path', 'notify-unsigned']);
  expect(report.notRun).toContainEqual(
    expect.objectContaining({ id: 'refund-all', reason: 'Needs "refund" (or "refund: none").' }),
  );

  const junit = await readFile(join(folder, 'check.xml'), 'utf8');
  const page = await readFile(join(folder, 'check.html'), 'utf8');
  expect(junit).toContain(`failures="1" errors="0" skipped="${report.notRun.length}"`);
  for (const text of [junit, page]) {
    expect(text).toContain('--only notify-replay');
    expect(text).not.toContain('CN¥');
    expect(text).toContain('Skipped: &lt;b&gt;one app');
  }

  const seen = await readJson(folder, 'seen.json');
  expect(seen.env.OWN).toBe('kept');
  expect(JSON.stringify(seen.env) + stderr).not.toContain('sk_live');
  expect(stderr).toContain('BILLING_KEY (your environment)');
});

it('writes a config once, and never over one', async () => {
  const cwd = await scratchFolder();
  const first = await paygym(['check', '--init', 'Stripe'], { cwd });
  expect(first.stdout).toContain('stripe.api_base');
  const second = await paygym(['check', '--init', 'alipay'], { cwd });
  expect([second.exitCode, second.stderr]).toEqual([2, expect.stringContaining('already exists')]);
  expect(await readFile(join(cwd, 'paygym.check.yaml'), 'utf8')).toContain('provider: stripe');
});
