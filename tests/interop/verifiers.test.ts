import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import which from 'which';
import { instructionOf } from '../../src/contract/texts.js';
import { loadTask, loadTasks } from '../../src/run/catalogue.js';
import { installStacks } from '../../src/run/stacks.js';
import { cacheDirectory } from '../../src/support/paths.js';
import { makeScratchFolder, removeFolder } from '../../src/support/scratch.js';
import { paygym } from '../support/cli.js';
import { type ModelRequest, startScriptedModel, type Turn } from '../support/scripted-model.js';
import { pythonEnvironment, uvProgram } from './support/python-env.js';

const FIRST_SEED = 3;
const MODEL = 'acme/scripted';

type Play = (toolResults: string[]) => Turn | Promise<Turn>;

interface Trace {
  ok: boolean;
  task: { data: { id: string } };
  rewards: { paygym_score?: { score: number } | null };
  errors: { message: string }[];
  info: { paygym_stopped_by?: string };
}

let folder: string;
const traces = new Map<string, Trace>();
const conversations = new Map<string, ModelRequest[]>();

function call(name: string, input: object): Turn {
  return { toolCalls: [{ name, input }] };
}

function submitsReference(taskId: string, seed: number): Play {
  return async ([found, page]) => {
    if (found === undefined) return call('search_docs', { query: 'refund' });
    if (page === undefined) return call('fetch_url', { url: /^https:\S+/m.exec(found)?.[0] });
    const task = await loadTask(taskId);
    const answer = (await task.reference(seed)).get(task.research?.answerFile ?? '');
    return call('submit', { content: answer?.data.toString() });
  };
}

/** By example, in the order in which the taskset lists them. The last leaves the sandbox broken. */
const PLAYS: Record<string, Play> = {
  'api/stripe-python@3': submitsReference('api/stripe-python', 3),
  'api/stripe-typescript@3': submitsReference('api/stripe-typescript', 3),
  'api/dialect-python@3': submitsReference('api/dialect-python', 3),
  'api/stripe-python@4': () => call('submit', { content: 'This is not Python.' }),
  'api/stripe-typescript@4': () => ({ text: 'I give up.' }),
  'api/dialect-python@4': submitsReference('api/dialect-python', 3),
  'api/stripe-python@5': () => call('search_docs', { query: 'refund' }),
  'api/stripe-typescript@5': async (toolResults) => {
    await writeFile(join(folder, 'broken'), '');
    return submitsReference('api/stripe-typescript', 5)(toolResults);
  },
};

function play(request: ModelRequest): Turn | Promise<Turn> {
  const isNew = request.toolResults.length === 0;
  const entry = Object.entries(PLAYS)[isNew ? conversations.size : conversations.size - 1];
  if (!entry) throw new Error('There are more conversations than examples.');
  const [example, nextTurn] = entry;
  conversations.set(example, [...(conversations.get(example) ?? []), request]);
  return nextTurn(request.toolResults);
}

/** A folder with a `bwrap` that is the real one until the file `broken` exists. */
async function breakableSandbox(): Promise<string> {
  const bin = join(folder, 'bin');
  const script = `#!/bin/sh\n[ -e '${folder}/broken' ] && exit 1\nexec '${await which('bwrap')}' "$@"\n`;
  await mkdir(bin);
  await writeFile(join(bin, 'bwrap'), script, { mode: 0o755 });
  return bin;
}

/** Exports the tasks and installs the package as a user would, but outside the shared environment. */
async function installExport(python: string): Promise<string> {
  const [exported, packages] = [join(folder, 'exported'), join(folder, 'packages')];
  const { exitCode, stderr } = await paygym(['export', 'verifiers', '--out', exported]);
  expect(exitCode, stderr).toBe(0);
  const flags = ['--no-deps', '--python', python, '--target', packages];
  await execa(await uvProgram(), ['pip', 'install', ...flags, exported]);
  return packages;
}

beforeAll(async () => {
  folder = await makeScratchFolder('test');
  const { python, bin } = await pythonEnvironment('verifiers', ['verifiers==0.4.0']);
  const env = {
    PYTHONPATH: await installExport(python),
    PATH: [await breakableSandbox(), process.env.PATH].join(delimiter),
    HOME: folder,
    PAYGYM_CACHE: cacheDirectory(),
    SCRIPTED_KEY: 'scripted-key',
  };
  // Installs the stacks while the user's registry settings are still in reach.
  await installStacks(() => {}, await loadTasks(['api']), 'bubblewrap');
  const model = await startScriptedModel(play);
  try {
    const flags = [
      ...['-m', MODEL, '--client.base-url', model.baseUrl('compatible')],
      ...['--client.api-key-var', 'SCRIPTED_KEY', '--no-push', '--no-rich', '--run.name', 'run'],
      ...['--env.taskset.first-seed', String(FIRST_SEED), '-n', String(Object.keys(PLAYS).length), '-c', '1'],
    ];
    await execa(join(bin, 'vf-eval'), ['paygym-api', ...flags], { cwd: folder, env, extendEnv: false });
  } finally {
    await model.close();
  }
  const lines = (await readFile(join(folder, 'outputs/run/traces.jsonl'), 'utf8')).trim().split('\n');
  for (const trace of lines.flatMap((line): Trace[] => JSON.parse(line).traces)) {
    traces.set(trace.task.data.id, trace);
  }
}, 600_000);

afterAll(() => removeFolder(folder));

function rewardOf(example: string): number | undefined {
  const trace = traces.get(example);
  expect(trace).toMatchObject({ ok: true, errors: [] });
  return trace?.rewards.paygym_score?.score;
}

test.each(['api/stripe-python', 'api/stripe-typescript', 'api/dialect-python'])(
  'in %s, searching, fetching and submitting the reference earns 1',
  async (taskId) => {
    expect(rewardOf(`${taskId}@3`)).toBe(1);
    const last = conversations.get(`${taskId}@3`)?.at(-1);
    expect(last).toMatchObject({
      model: MODEL,
      key: 'scripted-key',
      toolNames: ['search_docs', 'fetch_url', 'submit'],
      toolResults: [expect.stringMatching(/^1\. /), expect.stringMatching(/^# /)],
      body: {
        messages: expect.arrayContaining([{ role: 'user', content: instructionOf(await loadTask(taskId)) }]),
      },
    });
  },
);

test('junk earns 0, and so does submitting nothing', () => {
  expect(rewardOf('api/stripe-python@4')).toBe(0);
  expect(rewardOf('api/stripe-typescript@4')).toBe(0);
});

test("one seed's answer does not solve another seed's dialect", () => {
  expect(rewardOf('api/dialect-python@4')).toBeLessThan(0.2);
});

test('a model that never submits is warned, and stopped after 15 turns', () => {
  const requests = conversations.get('api/stripe-python@5');
  expect(requests).toHaveLength(15);
  expect(requests?.at(-1)?.toolResults.at(-1)).toContain('Your next reply is your last');
  expect(traces.get('api/stripe-python@5')?.info.paygym_stopped_by).toBe('turns');
  expect(rewardOf('api/stripe-python@5')).toBe(0);
});

test('an answer that could not be graded is an error, and has no reward', () => {
  const trace = traces.get('api/stripe-typescript@5');
  expect(trace?.ok).toBe(false);
  expect(trace?.errors.at(-1)?.message).toContain('api/stripe-typescript could not be graded');
  expect(trace?.rewards.paygym_score ?? null).toBeNull();
});
