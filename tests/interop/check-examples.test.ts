import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { CheckReport } from '../../src/contract/app-check.js';
import { packageRoot } from '../../src/support/paths.js';
import { copyExample, EXAMPLES, type Example, fixesOf, PYTHON_STACK } from '../support/check-examples.js';
import { paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

/** The finding that each example's README names for each planted bug, by the patch that fixes it. */
const FINDINGS: Record<Example, Record<string, string>> = {
  'stripe-typescript': {
    '1-verify-webhooks.patch': 'notify-unsigned',
    '2-cancel-the-intent.patch': 'pay-after-cancel',
    '3-refund-with-a-key.patch': 'refund-retry-after-lost-reply',
    '4-only-staff-refund.patch': 'refund-staff-only',
  },
  'alipay-python': {
    '1-compare-the-amount.patch': 'notify-wrong-amount',
    '2-issue-once.patch': 'notify-replay',
    '3-read-the-status.patch': 'reply-still-waiting',
    '4-decode-once.patch': 'notify-any-text',
  },
};

function readExample(example: Example, path: string): Promise<string> {
  return readFile(join(packageRoot, 'examples', example, path), 'utf8');
}

async function check(example: Example, fixes: readonly string[]) {
  const folder = await copyExample(example, await scratchFolder(), fixes);
  // The packages are linked from a cache, and are no part of the folder.
  const listFiles = async () => [
    await readdir(folder),
    ...(example === 'stripe-typescript' ? [await readdir(join(folder, 'src'))] : []),
  ];
  const before = await listFiles();
  const { exitCode, stdout, stderr } = await paygym(['check', '--json'], { cwd: folder });
  expect(exitCode, stdout + stderr).not.toBe(2);
  expect(await listFiles()).toEqual(before);
  return { exitCode, report: JSON.parse(stdout) as CheckReport };
}

function idsOf(scenarios: readonly { id: string }[]): string[] {
  return scenarios.map(({ id }) => id);
}

describe.each(EXAMPLES)('%s', (example) => {
  const planted = Object.values(FINDINGS[example]);

  test('check finds each planted bug', async () => {
    const { exitCode, report } = await check(example, []);
    const unsafe = report.findings.filter(({ level }) => level === 'unsafe');
    expect(idsOf(unsafe)).toEqual(expect.arrayContaining(planted));
    expect(report.verdict).toBe('unsafe');
    expect(exitCode).toBe(1);
  });

  test('check clears the fixed version, and the same scenarios pass', async () => {
    const { exitCode, report } = await check(example, await fixesOf(example));
    expect(report.findings).toEqual([]);
    expect(idsOf(report.passed)).toEqual(expect.arrayContaining(planted));
    expect(exitCode).toBe(0);
  });

  test('its config is under 40 lines, and its README pairs each fix with its finding', async () => {
    expect((await readExample(example, 'paygym.check.yaml')).split('\n').length).toBeLessThan(40);
    expect(await fixesOf(example)).toEqual(Object.keys(FINDINGS[example]));
    const lines = (await readExample(example, 'README.md')).split('\n');
    for (const [fix, finding] of Object.entries(FINDINGS[example])) {
      expect(lines.find((line) => line.includes(fix))).toContain(`\`${finding}\``);
    }
  });
});

test('the examples ask for the packages that they are tested with', async () => {
  const own = await readJson(packageRoot, 'package.json');
  const { dependencies, devDependencies } = JSON.parse(
    await readExample('stripe-typescript', 'package.json'),
  );
  expect({ ...own.dependencies, ...own.devDependencies }).toMatchObject({
    ...dependencies,
    ...devDependencies,
  });

  const stack = await readFile(join(PYTHON_STACK.directory, 'requirements.txt'), 'utf8');
  const requirements = await readExample('alipay-python', 'requirements.txt');
  expect(stack.split('\n')).toEqual(expect.arrayContaining(requirements.split('\n')));
});
