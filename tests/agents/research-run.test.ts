import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_AGENT_LIMITS } from '../../src/agents/agent.js';
import { summarise } from '../../src/report/summary.js';
import { readRun } from '../../src/run/folder-reader.js';
import { RunFolderWriter } from '../../src/run/folder-writer.js';
import { manifestOf } from '../../src/run/manifest.js';
import { planAttempts } from '../../src/run/plan.js';
import type { RunSettings } from '../../src/run/records.js';
import { executeRun } from '../../src/run/run.js';
import { manifestSchema } from '../../src/run/schemas.js';
import { graded, run } from '../report/fixtures.js';
import { fileItem } from '../support/toy-task.js';
import { makeFolder, scriptedAgent } from './fixtures.js';
import { researchTask, searchCall, submitCall } from './research-fixtures.js';

test.each([
  { turns: null, stoppedBy: 'turns', score: 0 },
  { turns: 4, stoppedBy: 'agent', score: 1 },
])(
  'with a turn limit of $turns, an answer on the fourth turn scores $score',
  async ({ turns, stoppedBy, score }) => {
    const { agent } = await scriptedAgent(({ index }) => ({
      toolCalls: [index < 3 ? searchCall('refund') : submitCall('right')],
    }));
    const settings: RunSettings = {
      ...run([]).manifest.settings,
      layers: ['unit'],
      limits: { ...DEFAULT_AGENT_LIMITS, turns },
    };
    const directory = join(await makeFolder(), 'run');

    const assignments = planAttempts([researchTask({ items: [fileItem('solution.py')] })], [agent], settings);
    const folder = new RunFolderWriter(directory, (text) => text);
    await folder.begin(await manifestOf(assignments, settings));

    await executeRun({
      assignments,
      settings,
      folder,
      concurrency: 1,
      observer: { started() {}, noticed() {}, finished() {} },
      signal: new AbortController().signal,
    });

    const { manifest, results } = await readRun(directory);
    expect(manifest.settings.limits.turns).toBe(turns);
    expect(results).toMatchObject([{ score, work: { stoppedBy } }]);
  },
);

test.each([{ docs: 'live' }, { shell: true }] as const)(
  'pooling a run with %o is warned about',
  (setting) => {
    const attempts = [{ grade: graded(1) }];

    const { warnings } = summarise([run(attempts), run(attempts, { directory: 'runs/second', ...setting })]);

    expect(warnings.map(({ kind }) => kind)).toEqual(['different-settings']);
  },
);

test('a run that records neither setting had offline docs and no shell', () => {
  const { manifest } = run([]);
  const settings = { ...manifest.settings, docs: undefined, shell: undefined };

  expect(manifestSchema.parse({ ...manifest, settings }).settings).toMatchObject({
    docs: 'offline',
    shell: false,
  });
});
