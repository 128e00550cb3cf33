import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { noopAgent, referenceAgent, taskBaselineAgent } from '../../src/agents/baselines.js';
import { readTree } from '../../src/sandbox/tree-io.js';
import { INSTRUCTION, makeJob, makeTask, treeOf } from './fixtures.js';

const careless = {
  id: 'careless',
  description: 'Hurried.',
  files: async () => treeOf({ 'app.js': 'hurried' }),
  expected: {},
};

test.each([
  { agent: referenceAgent, files: { 'app.js': 'solved for 7', 'lib/pay.js': 'pay' } },
  { agent: noopAgent, files: { 'app.js': 'starter', 'stub.js': 'stub' } },
  { agent: taskBaselineAgent('careless'), files: { 'app.js': 'hurried' } },
])("$agent.name puts its files in place of the starter's, with no sandbox", async ({ agent, files }) => {
  const job = await makeJob({
    task: makeTask({ baselines: [careless] }),
    workbench: () => Promise.reject(new Error('A baseline needs no sandbox.')),
  });
  await writeFile(join(job.workspace, 'TASK.md'), INSTRUCTION);

  expect(await agent.work(job)).toEqual({ stoppedBy: 'agent' });

  const left = [...(await readTree(job.workspace)).files].map(([path, file]) => [path, file.data.toString()]);
  expect(Object.fromEntries(left)).toEqual({ ...files, 'TASK.md': INSTRUCTION });
  expect(job.transcript.toJSON().steps[0]).toMatchObject({ source: 'user', message: INSTRUCTION });
  expect(job.transcript.usage()).toBeNull();
});
