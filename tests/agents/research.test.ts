import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_AGENT_LIMITS } from '../../src/agents/agent.js';
import { limitsFor } from '../../src/agents/limits.js';
import { callTools, makeTask, scriptedAgent, shellCall } from './fixtures.js';
import { fetchCall, researchJob, researchTask, searchCall, submitCall } from './research-fixtures.js';

test('a model searches, reads and submits, and nothing runs after that', async () => {
  const { agent, model } = await scriptedAgent([
    { toolCalls: [searchCall('partial refund')] },
    { toolCalls: [fetchCall('https://docs.pay.test/api/refunds')] },
    { toolCalls: [submitCall('first'), submitCall('second')] },
  ]);
  const job = await researchJob({ limits: { turns: 3 } });

  expect(await agent.work(job)).toEqual({ stoppedBy: 'agent' });

  expect(await readFile(join(job.workspace, 'solution.py'), 'utf8')).toBe('first');
  expect(model.requests[0]?.toolNames).toEqual(['search_docs', 'fetch_url', 'submit']);
  expect(JSON.stringify(model.requests[0]?.body)).toMatch(/cannot run code.*You have 3 turns/);
  const [found, page] = model.requests[2]?.toolResults ?? [];
  expect(found).toBe('1. Refunds\nhttps://docs.pay.test/api/refunds\n## Partial refunds\nSend an amount.');
  expect(page).toMatch(/^# Refunds.*Your next reply is your last/s);
});

test('an answer that is too large is refused, and the work goes on', async () => {
  const job = await researchJob();

  const results = await callTools(job, submitCall('é'.repeat(140_000)), shellCall('true'));

  expect(results).toEqual([expect.stringContaining('at most'), expect.stringContaining('no tool "shell"')]);
  expect(existsSync(join(job.workspace, 'solution.py'))).toBe(false);
});

test('an address is understood however it is spelled', async () => {
  const spellings = [
    'docs.pay.test/api/refunds',
    '//docs.pay.test/api/refunds',
    '/api/refunds',
    'api/refunds.md',
    ' HTTP://Docs.Pay.Test/api/refunds/ ',
    'https://docs.pay.test/api/refunds.md?lang=python#partial',
  ];
  const homes = ['https://docs.pay.test', 'docs.pay.test/', '/', 'index.md'];

  const pages = await callTools(
    await researchJob(),
    ...[...spellings, ...homes].map((url) => fetchCall(url)),
  );

  const titles = pages.map((page) => page.split('\n')[0]);
  expect(titles).toEqual([...spellings.map(() => '# Refunds'), ...homes.map(() => '# Home')]);
});

test('another host is refused, and an unknown page names the nearest', async () => {
  const others = [
    'https://other.test/api/refunds',
    'other.test',
    'https://docs.pay.test@other.test/',
    'ftp://docs.pay.test/',
  ];

  const [unknown, ...refusals] = await callTools(
    await researchJob(),
    ...['/api/refund', ...others].map((url) => fetchCall(url)),
  );

  expect(unknown).toContain('Did you mean "https://docs.pay.test/api/refunds"?');
  expect(refusals).toEqual(others.map(() => 'Error: only pages under https://docs.pay.test can be fetched.'));
});

test('a long page comes in parts that join up', async () => {
  const job = await researchJob();

  const [first = ''] = await callTools(job, fetchCall('/long'));
  const [note = '', nextLine] = /\[There is more.* (\d+)\.\]$/.exec(first) ?? [];
  const [second] = await callTools(job, fetchCall('/long', Number(nextLine)));

  expect(first.replace(note, '') + second).toBe(job.docs.get('long.md')?.data.toString());
});

test('with the shell, a research task gets the standard tools', async () => {
  const { agent, model } = await scriptedAgent([{ text: 'Done.' }], { shell: true });

  await agent.work(await researchJob());

  expect(model.requests[0]?.toolNames).toEqual([
    'shell',
    'read_file',
    'write_file',
    'edit_file',
    'search_docs',
    'read_doc',
  ]);
});

test("the turn limit is the user's, else a research task's own, else the standard one", () => {
  const unchosen = { ...DEFAULT_AGENT_LIMITS, turns: null };

  expect(limitsFor(researchTask(), { ...unchosen, turns: 40 }, false).turns).toBe(40);
  expect(limitsFor(researchTask(), unchosen, false).turns).toBe(3);
  expect(limitsFor(researchTask(), unchosen, true).turns).toBe(200);
  expect(limitsFor(makeTask(), unchosen, false).turns).toBe(200);
});
