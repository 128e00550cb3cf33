import { expect, test } from 'vitest';
import { applyEdits } from '../../src/contract/files.js';
import { loadTask } from '../../src/run/catalogue.js';
import { writeTree } from '../../src/sandbox/tree-io.js';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const TASK = 'alipay/page-pay/advanced';

async function solution(mutantId?: string) {
  const task = await loadTask(TASK);
  const edits = task.mutants.find(({ id }) => id === mutantId)?.edits ?? [];
  const folder = await scratchFolder();
  await writeTree(folder, applyEdits(await task.reference(0), edits));
  return folder;
}

test('the reference survives a few histories, a crash among them', async () => {
  const { exitCode, stdout } = await paygym(['chaos', TASK, await solution(), '--seeds', '3', '--json']);
  const result = JSON.parse(stdout);
  expect(result).toMatchObject({ outcome: 'nothing-found', tried: { histories: 3 }, notRun: [] });
  expect(result.tried.stepsByMove.kill).toBeGreaterThan(0);
  expect(exitCode).toBe(0);
});

test('a race between refunds is found, shrunk and replayed', async () => {
  const folder = await solution('open-refunds-not-reserved');
  const found = await paygym(['chaos', TASK, folder, '--seeds', '20', '--json']);
  const { finding } = JSON.parse(found.stdout);
  expect(found.exitCode).toBe(1);
  expect(finding).toMatchObject({ invariant: { id: 'refunds-within-payment' }, isReproduced: true });
  expect(finding.steps.length).toBeLessThanOrEqual(8);

  const replayed = await paygym(['chaos', TASK, folder, '--replay', finding.replay]);
  expect(replayed.exitCode).toBe(1);
  expect(replayed.stdout).toContain('Broken: Refunds never come to more than the payment.');
  expect(replayed.stdout).toMatch(/ {2}\d\. Staff ask to refund ¥/);
  expect(replayed.stdout).toContain(finding.command);
});
