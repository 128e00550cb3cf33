import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadTask } from '../../src/index.js';
import { paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { type ModelRequest, startScriptedModel, type Turn } from '../support/scripted-model.js';

const SEED = 11;

function taskAskedFor({ body }: ModelRequest) {
  const prompt = JSON.stringify(body);
  if (prompt.includes('PAYMENT_API_BASE')) return loadTask('api/dialect-python');
  return loadTask(prompt.includes('solution.ts') ? 'api/stripe-typescript' : 'api/stripe-python');
}

/** Searches, reads the first result, and submits the reference. */
async function researcher(request: ModelRequest): Promise<Turn> {
  const [searched, read] = request.toolResults;
  if (searched === undefined) return { toolCalls: [{ name: 'search_docs', input: { query: 'refund' } }] };
  if (read === undefined)
    return { toolCalls: [{ name: 'fetch_url', input: { url: /https:\/\/[\w./-]+/.exec(searched)?.[0] } }] };
  const task = await taskAskedFor(request);
  const content = (await task.reference(SEED)).get(task.research?.answerFile ?? '')?.data.toString();
  return { toolCalls: [{ name: 'submit', input: { content } }] };
}

test('a scripted model searches, reads and submits its way through the api suite', async () => {
  const model = await startScriptedModel(researcher);
  onTestFinished(() => model.close());
  const cwd = await scratchFolder();
  const flags = ['-m', 'compatible/any', '--base-url', model.baseUrl('compatible'), '--seed', String(SEED)];
  const { exitCode } = await paygym(['run', 'api', ...flags, '--out', 'out'], { cwd });
  expect(exitCode).toBe(0);

  expect(model.requests).toHaveLength(9);
  for (const { toolNames, toolResults } of model.requests) {
    expect(toolNames).toEqual(['search_docs', 'fetch_url', 'submit']);
    for (const result of toolResults) expect(result).toMatch(/^(?!Error).*refund/is);
  }
  const { attempts } = await readJson(cwd, 'out/run.json');
  for (const { id } of attempts) {
    expect(await readJson(join(cwd, 'out/attempts', id, 'result.json'))).toMatchObject({
      score: 1,
      work: { stoppedBy: 'agent' },
    });
  }
  expect(attempts).toHaveLength(3);
});
