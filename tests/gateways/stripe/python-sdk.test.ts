import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { ensureStack } from '../../../src/sandbox/stacks.js';
import { PYTHON_STACK } from '../../../suites/paths.js';
import { expectConformance } from './conformance.js';
import { startWorld } from './world.js';

const PROGRAM = fileURLToPath(new URL('conformance.py', import.meta.url));
const BILLING_PROGRAM = fileURLToPath(new URL('billing.py', import.meta.url));

test("Stripe's Python SDK pays, refunds, pages, fails and verifies a webhook", async () => {
  const python = join(await ensureStack(PYTHON_STACK), 'venv/bin/python');
  await expectConformance(async (args, env) => {
    // Without the inherited environment, so that no proxy setting leads away from loopback.
    const { stdout } = await execa(python, ['-I', PROGRAM, ...args], { env, extendEnv: false });
    return stdout;
  });
});

test("Stripe's Python SDK subscribes, upgrades, renews and cancels", async () => {
  const python = join(await ensureStack(PYTHON_STACK), 'venv/bin/python');
  const { gateway } = await startWorld();
  await execa(python, ['-I', BILLING_PROGRAM], { env: gateway.env, extendEnv: false });
  expect(gateway.ledger.entries().map(({ amountMinor }) => amountMinor)).toEqual([1300, 3250]);
});
