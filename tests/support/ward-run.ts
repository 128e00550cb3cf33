// Quick runs of the one-task ward pack, by scripted models that are told apart by name.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readTree } from '../../src/sandbox/tree-io.js';
import { type Files, writePack } from '../packs/fixture.js';
import { paygym, readJson } from './cli.js';
import { scratchFolder } from './scratch.js';
import { type ModelRequest, startScriptedModel, type Turn } from './scripted-model.js';

/** Writes a dose and stops. A model whose name begins with `bad` writes one that fails. */
export function solve({ model, toolResults }: ModelRequest): Turn {
  if (toolResults.length > 0) return { text: 'Done.' };
  const content = model.startsWith('bad') ? '9' : '2';
  return { toolCalls: [{ name: 'write_file', input: { path: 'dose.txt', content } }] };
}

export function attemptIdOf(model: string): string {
  return `ward-dose__builtin-compatible-${model}__1`;
}

export async function wardRun(models: readonly string[], options: { out?: string; pack?: Files } = {}) {
  const { out = 'out' } = options;
  const cwd = await scratchFolder();
  const pack = await writePack(options.pack, join(cwd, 'ward'));
  const script: { answer(request: ModelRequest): Turn | Promise<Turn> } = { answer: solve };
  const server = await startScriptedModel((request) => script.answer(request));
  onTestFinished(() => server.close());
  const baseUrl = server.baseUrl('compatible');
  const solvers = [...models.flatMap((model) => ['-m', `compatible/${model}`]), '--base-url', baseUrl];
  const folderOf = (model: string): string => join(cwd, out, 'attempts', attemptIdOf(model));
  return {
    cwd,
    pack,
    script,
    baseUrl,
    folderOf,
    directory: join(cwd, out),
    runArgs: ['run', '--pack', pack, ...solvers, '--seed', '1', '--out', out],
    cli: (args: readonly string[], env?: Record<string, string>) => paygym(args, { cwd, env }),
    resultOf: (model: string) => readJson(folderOf(model), 'result.json'),
    callsOf: (model: string): number => server.requests.filter((request) => request.model === model).length,
  };
}

/** A digest of each file in a folder. */
export async function contentsOf(folder: string): Promise<Record<string, string>> {
  const { files } = await readTree(folder);
  return Object.fromEntries(
    [...files].map(([path, { data }]) => [path, createHash('sha256').update(data).digest('hex')]),
  );
}
