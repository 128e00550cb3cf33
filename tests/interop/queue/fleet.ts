// A queue, a model and a tiny pack, with coordinators and workers that each have a folder of their own.
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import type { TestContext } from 'vitest';
import { readRun } from '../../../src/run/folder-reader.js';
import { freePort } from '../../../src/support/free-port.js';
import { makeScratchFolder, removeFolder } from '../../../src/support/scratch.js';
import { startScriptedModel } from '../../support/scripted-model.js';
import { PASSWORD, Valkey } from './valkey.js';
import { type Watched, watchPaygym } from './watched.js';

export const KEY = 'sk-worker-key-7f3a9b';
export const MODEL = 'openai/scripted';

/** Holds up whoever comes while it is shut, and counts them all. */
export class Gate {
  arrivals = 0;
  #passage: Promise<void> = Promise.resolve();
  open: () => void = () => {};

  shut(): void {
    this.#passage = new Promise((resolve) => {
      this.open = resolve;
    });
  }

  pass(): Promise<void> {
    this.arrivals += 1;
    return this.#passage;
  }
}

/** Its second item passes on even seeds only, so that a result under the wrong attempt shows. */
function packSource(brief: string): string {
  return `
const tree = (text) => async () => new Map([['answer.txt', { data: Buffer.from(text), executable: false }]]);
const item = (id, check) => ({ id, title: id, requirement: 'works', layer: 'unit', dimension: 'any', severity: 'major', check });
const task = {
  id: 'tiny/answer', suite: 'tiny', title: 'Answer', brief: '${brief}', conventions: 'None.',
  requirements: [{ id: 'works', text: 'It works.' }], assessesSafety: false, sources: [], mutants: [], baselines: [],
  starter: tree('none'), reference: tree('right'), docs: async () => new Map(),
  async startWorld({ seed }) {
    await (await fetch(process.env.GRADING_GATE)).text();
    return { seed };
  },
  items: [
    item('answered', (check) => check.expect(String(check.files.get('answer.txt')?.data).startsWith('right'), { expected: 'right', happened: 'read' })),
    item('even', async (check) => check.expect((await check.world()).seed % 2 === 0, { expected: 'even', happened: 'looked' })),
  ],
};
export default { name: 'tiny', tasks: [task] };
`;
}

export async function startFleet(
  { onTestFinished, onTestFailed }: TestContext,
  serverFlags: readonly string[] = [],
) {
  const root = await makeScratchFolder('test');
  const valkey = new Valkey(join(root, 'server'), await freePort(), serverFlags);
  const processes: Watched[] = [];
  const agents = new Gate();
  const gradings = new Gate();
  // Two calls for each attempt, of $1 each. The key in its work stands for any way that one might leak.
  const usage = { inputTokens: 1000, outputTokens: 0 };
  const model = await startScriptedModel(async ({ toolResults }) => {
    if (toolResults.length > 0) return { text: 'Done.', usage };
    await agents.pass();
    return {
      toolCalls: [{ name: 'write_file', input: { path: 'answer.txt', content: `right ${KEY}` } }],
      usage,
    };
  });
  const gatePort = await freePort();
  const gate = createServer((_request, response) => void gradings.pass().then(() => response.end()));
  gate.listen(gatePort, '127.0.0.1');
  onTestFinished(async () => {
    await Promise.all([...processes.map((one) => one.stop('SIGKILL')), valkey.kill(), model.close()]);
    gate.close().closeAllConnections();
    await removeFolder(root);
  });
  onTestFailed(() => console.error(processes.map((one) => one.output()).join('\n---\n')));
  await valkey.start();

  async function start(name: string, args: string[], env: Record<string, string>, brief = 'Answer.') {
    const home = join(root, name);
    for (const part of ['pack', 'tmp']) await mkdir(join(home, part), { recursive: true });
    await writeFile(join(home, 'pack/pack.ts'), packSource(brief));
    await writeFile(
      join(home, 'paygym.yaml'),
      `packs: [./pack]\nprices:\n  ${MODEL}: { input: 1000, output: 0 }\n`,
    );
    const own = { TMPDIR: join(home, 'tmp'), GRADING_GATE: `http://127.0.0.1:${gatePort}` };
    const started = watchPaygym(args, home, { ...own, PAYGYM_QUEUE_PASSWORD: PASSWORD, ...env });
    processes.push(started);
    return started;
  }

  const baseUrl = model.baseUrl('openai');
  const plan = ['run', '-m', MODEL, '--base-url', baseUrl, '--seed', '1', '--out', 'run'];
  const lease = { PAYGYM_QUEUE_LEASE_SECONDS: '5' };
  const serve = ['worker', '--queue', valkey.url, '--concurrency', '1'];
  return {
    root,
    valkey,
    model,
    agents,
    gradings,
    start,
    serve,
    allow: ['--allow-base-url', baseUrl],
    worker: (name: string) => start(name, [...serve, '--allow-base-url', baseUrl], { OPENAI_API_KEY: KEY }),
    /** It has no key. */
    run: (name: string, ...flags: string[]) => start(name, [...plan, '--queue', valkey.url, ...flags], lease),
    resume: (name: string, ...flags: string[]) =>
      start(name, ['resume', 'run', '--queue', valkey.url, ...flags], lease),
    runAlone: (name: string, ...flags: string[]) => start(name, [...plan, ...flags], { OPENAI_API_KEY: KEY }),
    results: async (name: string) => (await readRun(join(root, name, 'run'))).results,
    files: (name: string) => readdir(join(root, name, 'run'), { recursive: true }),
  };
}
