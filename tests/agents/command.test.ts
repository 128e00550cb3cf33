import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import type { AgentJob } from '../../src/agents/agent.js';
import { commandAgent } from '../../src/agents/command.js';
import { INSTRUCTION, makeJob } from './fixtures.js';

function recordedOutput(job: AgentJob): string {
  return job.transcript.toJSON().steps.at(-1)?.observation?.results[0]?.content ?? '';
}

test('the command gets the instruction and the practice settings, and its output is recorded', async () => {
  const job = await makeJob();

  const stop = await commandAgent('cat > got; echo "$PAYGYM_INSTRUCTION_FILE $PRACTICE_SETTING"').work(job);

  expect(stop).toEqual({ stoppedBy: 'agent' });
  expect(await readFile(join(job.workspace, 'got'), 'utf8')).toBe(INSTRUCTION);
  expect(job.transcript.toJSON().steps[0]).toMatchObject({ source: 'user', message: INSTRUCTION });
  expect(recordedOutput(job)).toBe('TASK.md practice\n');
});

test("a failing command is the agent's own error", async () => {
  const job = await makeJob();

  const stop = await commandAgent('echo first >&2; echo no model >&2; exit 4').work(job);

  expect(stop).toEqual({ stoppedBy: 'error', detail: 'The command exited with status 4: no model' });
  expect(recordedOutput(job)).toContain('first\nno model');
});

test('long output is capped, and says so', async () => {
  const job = await makeJob();

  await commandAgent('yes | head -c 5000000').work(job);

  expect(recordedOutput(job)).toContain('bytes of output left out');
  expect(recordedOutput(job).length).toBeLessThan(300_000);
});

test('the time limit stops the command', async () => {
  const job = await makeJob({ limits: { timeMs: 200 } });

  expect(await commandAgent('sleep 600').work(job)).toEqual({ stoppedBy: 'time' });
});

test('an interrupt rejects', async () => {
  const interrupt = new AbortController();
  const job = await makeJob({ signal: interrupt.signal });

  const work = commandAgent('touch started; sleep 600').work(job);
  await vi.waitUntil(() => existsSync(join(job.workspace, 'started')), { timeout: 30_000 });
  interrupt.abort();

  await expect(work).rejects.toMatchObject({ name: 'AbortError' });
});
