import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadTask } from '../../src/index.js';
import { onlyAttempt, paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { type Script, startScriptedModel } from '../support/scripted-model.js';

const BASIC = 'alipay/page-pay/basic';
const KEY = 'not-a-real-key-0123456789';

async function runModel(
  provider: string,
  script: Script,
  flags: string[] = [],
  env: Record<string, string> = {},
) {
  const model = await startScriptedModel(script);
  onTestFinished(() => model.close());
  const cwd = await scratchFolder();
  const args = [
    'run',
    BASIC,
    '-m',
    `${provider}/any`,
    '--base-url',
    model.baseUrl(provider),
    '--out',
    'out',
    ...flags,
  ];
  const command = await paygym(args, { cwd, env });
  const out = join(cwd, 'out');
  const attempt = await onlyAttempt(out);
  return { command, model, out, attempt, result: await readJson(attempt, 'result.json') };
}

/** The tool calls that turn the starter into the reference. */
async function solvingCalls() {
  const task = await loadTask(BASIC);
  const starter = await task.starter(0);
  const changed = [...(await task.reference(0))].filter(
    ([path, { data }]) => !starter.get(path)?.data.equals(data),
  );
  return changed.map(([path, { data }]) => ({
    name: 'write_file',
    input: { path, content: data.toString() },
  }));
}

test('a scripted model reads the docs, writes the solution, tries the practice gateway and scores 100%', async () => {
  const probe =
    'node -e "fetch(process.env.ALIPAY_GATEWAY_URL).then((reply) => reply.text()).then(console.log)"';
  const { command, model, out, attempt, result } = await runModel('compatible', [
    { toolCalls: [{ name: 'search_docs', input: { query: 'verify notification signature' } }] },
    { toolCalls: await solvingCalls() },
    { toolCalls: [{ name: 'shell', input: { command: `${probe}; git status --short; npm run typecheck` } }] },
    { text: 'Done.' },
  ]);
  const toolResults = model.requests.at(-1)?.toolResults ?? [];
  expect(toolResults[0]).toContain('sign');
  expect(toolResults.at(-1)).toMatch(/isv\.missing-method[\s\S]*src\/alipay/);
  expect(toolResults.at(-1)).not.toContain('error TS');

  expect(command.exitCode).toBe(0);
  expect(command.stdout).toMatch(/compatible\/any[\s\S]*100%/);
  expect(result).toMatchObject({
    score: 1,
    attempt: { agent: 'builtin', model: 'compatible/any', baseline: false },
    work: { stoppedBy: 'agent', usage: { inputTokens: 400, outputTokens: 40 }, flags: [] },
  });
  expect(await readdir(out)).toEqual(['attempts', 'report.html', 'run.json', 'summary.json']);
  expect(await readdir(attempt)).toEqual([
    'agent.json',
    'grades',
    'patch.diff',
    'result.json',
    'snapshot',
    'snapshot.json',
    'spend.json',
    'trajectory.json',
  ]);
  expect(await readJson(attempt, 'grades/1.json')).toEqual(result);
  expect(await readFile(join(attempt, 'patch.diff'), 'utf8')).toContain('+++ b/src/alipay/payments.ts');
  expect((await readJson(attempt, 'trajectory.json')).schema_version).toBe('ATIF-v1.7');
});

test.each([
  ['anthropic', 'ANTHROPIC_API_KEY', 'messages'],
  ['openai', 'OPENAI_API_KEY', 'responses'],
  ['google', 'GEMINI_API_KEY', 'gemini'],
  ['openrouter', 'OPENROUTER_API_KEY', 'chat-completions'],
])(
  'a run completes in the wire format of %s, and work that a limit stopped is graded',
  async (provider, variable, format) => {
    const flags = ['--layers', 'static', '--max-turns', '1'];
    const { model, result } = await runModel(provider, [{ toolCalls: await solvingCalls() }], flags, {
      [variable]: KEY,
    });
    expect(model.requests).toMatchObject([{ format, key: KEY }]);
    expect(result).toMatchObject({ score: 1, layers: ['static'], work: { stoppedBy: 'turns' } });
  },
);

test('a provider outage leaves the attempt ungraded, visibly, and the run exits 1', async () => {
  const outage = () => ({ status: 429, headers: { 'retry-after': '0' } });
  const { command, out, result } = await runModel('compatible', outage);
  expect(command.exitCode).toBe(1);
  expect(command.stderr).toContain('429');
  expect(result).toMatchObject({ outcome: 'ungraded', fault: { kind: 'model-api' } });
  expect(result).not.toHaveProperty('score');
  expect(JSON.stringify(await readJson(out, 'summary.json'))).toContain('"ungraded":1');
});

test('every solver gets the same seed in a trial, and report rebuilds the same summary', async () => {
  const cwd = await scratchFolder();
  const agents = ['--agent', 'reference', '--agent', 'noop'];
  const run = await paygym(
    ['run', BASIC, ...agents, '--trials', '2', '--seed', '40', '--layers', 'static', '--out', 'out'],
    { cwd },
  );
  expect(run.stdout).toContain('baseline');
  const { attempts } = await readJson(cwd, 'out/run.json');
  expect(attempts.map(({ seed }: { seed: number }) => seed)).toEqual([40, 40, 41, 41]);

  const summary = await readJson(cwd, 'out/summary.json');
  expect(JSON.parse((await paygym(['report', 'out', 'out/.', '--json'], { cwd })).stdout).tasks).toEqual(
    summary.tasks,
  );
  await writeFile(join(cwd, 'mine.html'), 'mine');
  expect((await paygym(['report', 'out', '--out', 'mine.html'], { cwd })).exitCode).toBe(2);
  expect(await readFile(join(cwd, 'mine.html'), 'utf8')).toBe('mine');

  await writeFile(join(cwd, 'out/attempts', attempts[0].id, 'result.json'), '{"outcome": "graded"}');
  const damaged = await paygym(['report', 'out'], { cwd });
  expect(damaged.exitCode).toBe(2);
  expect(damaged.stderr).toContain(`${attempts[0].id}/result.json is damaged`);
});
