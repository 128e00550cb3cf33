import type { Research, Task } from '../../src/contract/task.js';
import type { ScriptedToolCall } from '../support/scripted-model.js';
import { makeJob, makeTask, type TestJob, treeOf } from './fixtures.js';

export const RESEARCH: Research = {
  answerFile: 'solution.py',
  turns: 3,
  docsOrigin: 'https://docs.pay.test',
  liveDocsHosts: ['docs.pay.test'],
};

export const DOCS = treeOf({
  'index.md': '# Home\n\nWelcome.\n',
  'api/refunds.md': '# Refunds\n\nA refund returns money.\n\n## Partial refunds\n\nSend an amount.\n',
  'long.md': `# Long\n${'A line of filler.\n'.repeat(3000)}The end.\n`,
});

export function researchTask(overrides: Partial<Task> = {}): Task {
  return makeTask({ research: RESEARCH, docs: async () => DOCS, ...overrides });
}

/** A job that fails if anything asks for a sandbox. */
export function researchJob(overrides: Parameters<typeof makeJob>[0] = {}): Promise<TestJob> {
  const workbench = (): never => {
    throw new Error('A sandbox was opened.');
  };
  return makeJob({ task: researchTask(), docs: DOCS, workbench, ...overrides });
}

export function searchCall(query: string): ScriptedToolCall {
  return { name: 'search_docs', input: { query } };
}

export function fetchCall(url: string, startLine?: number): ScriptedToolCall {
  return { name: 'fetch_url', input: { url, start_line: startLine } };
}

export function submitCall(content: string): ScriptedToolCall {
  return { name: 'submit', input: { content } };
}
