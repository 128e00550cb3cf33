import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { defineTool } from '../../src/agents/builtin/tools/tool.js';
import { Fault } from '../../src/support/errors.js';
import type { ScriptedToolCall } from '../support/scripted-model.js';
import { callTools, makeFolder, makeJob, scriptedAgent, shellCall, treeOf } from './fixtures.js';

function call(name: string, input: object): ScriptedToolCall {
  return { name, input };
}

describe('shell', () => {
  test('returns output and errors in order, the exit status, and sees the practice settings', async () => {
    const results = await callTools(
      await makeJob(),
      shellCall('echo one; echo two >&2; [[ -f app.js ]] && echo "$PRACTICE_SETTING"; exit 3'),
      shellCall('cat'),
    );

    expect(results).toEqual(['one\ntwo\npractice\n[exit status 3]', '[exit status 0]']);
  });

  test('kills a command at its time limit and goes on', async () => {
    const results = await callTools(
      await makeJob(),
      call('shell', { command: 'sleep 600', timeout_seconds: 0.2 }),
      shellCall('echo next'),
    );

    expect(results).toEqual(['[killed at the time limit of 0.2 s]', 'next\n[exit status 0]']);
  });

  test('leaves a background process running for the next call', async () => {
    const results = await callTools(
      await makeJob(),
      shellCall('sleep 600 & echo $! > pid'),
      shellCall('kill "$(cat pid)" && echo alive'),
    );

    expect(results[1]).toBe('alive\n[exit status 0]');
  });

  test('keeps only the two ends of 300 MB of output', async () => {
    const job = await makeJob();

    const [result = ''] = await callTools(job, shellCall('echo first; yes | head -c 300000000; echo last'));

    expect(result).toMatch(/^first\n[y\n]+\[\d{9} bytes of output left out\][y\n]+last\n\[exit status 0\]$/);
    expect(JSON.stringify(job.transcript).length).toBeLessThan(60_000);
  });

  test('explains a command that no program could be given', async () => {
    const results = await callTools(
      await makeJob(),
      shellCall('echo \0'),
      shellCall(`echo ${'x'.repeat(200_000)}`),
    );

    expect(results).toEqual([
      expect.stringContaining('NUL'),
      expect.stringContaining('Put long text in a file'),
    ]);
  });
});

describe('files', () => {
  test.each(['-rf', '-', 'a b/it\'s "here"/$(touch x)`touch y`;*.txt', '订单/new\nline\n/file'])(
    'writes, edits and reads %j, with content that looks like shell',
    async (path) => {
      const content = "\ufeff$(touch z) `id` 'EOF' \\n %s\r\nEOF\n金额 OLD";
      const edited = content.replace('OLD', () => '$& $1');
      const job = await makeJob();

      const results = await callTools(
        job,
        call('write_file', { path, content }),
        call('edit_file', { path, old_text: 'OLD', new_text: '$& $1' }),
        call('read_file', { path }),
      );

      expect(results[2]).toBe(edited);
      expect(await readFile(join(job.workspace, path), 'utf8')).toBe(edited);
      expect((await readdir(job.workspace)).sort()).toEqual([path.split('/')[0], 'app.js', 'stub.js'].sort());
    },
  );

  test('writes and edits a file far longer than a command line', async () => {
    const job = await makeJob();
    const filler = 'é'.repeat(500_000);

    await callTools(
      job,
      call('write_file', { path: 'big', content: `${filler}old` }),
      call('edit_file', { path: 'big', old_text: 'old', new_text: 'new' }),
    );

    expect(await readFile(join(job.workspace, 'big'), 'utf8')).toBe(`${filler}new`);
  });

  test('reads a long file in parts', async () => {
    const results = await callTools(
      await makeJob(),
      shellCall('seq 100000 > numbers; : > empty; head -c 50000 /dev/zero | tr "\\0" x > wide'),
      call('read_file', { path: 'numbers' }),
      call('read_file', { path: 'numbers', start_line: 5, line_count: 2 }),
      call('read_file', { path: 'numbers', start_line: 100_000 }),
      call('read_file', { path: 'numbers', start_line: 100_001 }),
      call('read_file', { path: 'empty' }),
      call('read_file', { path: 'wide' }),
    );

    expect(results.slice(1)).toEqual([
      expect.stringMatching(/\n8221\n\[There is more\. Go on with start_line 8222\.\]$/),
      '5\n6\n[There is more. Go on with start_line 7.]',
      '100000\n',
      '[The file ends before line 100001.]',
      '[The file is empty.]',
      `${'x'.repeat(40_000)}\n[Line 1 is cut off after 40000 characters.]`,
    ]);
  });

  test('edits only what is unambiguous, and keeps the mode and bytes that are not UTF-8', async () => {
    const job = await makeJob();
    const file = join(job.workspace, 'run');
    await writeFile(file, Buffer.from('\xff a\r\na\r\n', 'latin1'), { mode: 0o755 });

    const results = await callTools(
      job,
      call('edit_file', { path: 'run', old_text: 'a\na', new_text: 'b' }),
      call('edit_file', { path: 'run', old_text: 'a', new_text: 'b' }),
      call('edit_file', { path: 'run', old_text: 'a', new_text: 'c', replace_all: true }),
    );

    expect(results).toEqual([
      expect.stringMatching(/does not occur.*\\r\\n/),
      expect.stringContaining('occurs 2 times'),
      'Made 2 replacements in run.',
    ]);
    expect(await readFile(file, 'latin1')).toBe('\xff c\r\nc\r\n');
    expect((await stat(file)).mode & 0o100).toBe(0o100);
  });

  test('says why a file cannot be used', async () => {
    const results = await callTools(
      await makeJob(),
      shellCall('mkfifo pipe; head -c 3000000 /dev/zero > zeros'),
      call('read_file', { path: 'missing' }),
      call('read_file', { path: 'pipe' }),
      call('read_file', { path: 'zeros' }),
      call('edit_file', { path: 'zeros', old_text: 'a', new_text: 'b' }),
      call('write_file', { path: '.', content: 'x'.repeat(500_000) }),
    );

    expect(results.slice(1)).toEqual([
      'Error: missing: no such file',
      'Error: pipe: not a regular file',
      'Error: zeros is not a text file.',
      'Error: zeros is too large to edit here. Use the shell.',
      'Error: .: not a regular file',
    ]);
  });

  test("a path or a link does not lead to the host's files", async () => {
    const outside = join(await makeFolder(), 'note');
    await writeFile(outside, 'on the host');

    const results = await callTools(
      await makeJob(),
      shellCall(`ln -s ${outside} link`),
      call('read_file', { path: outside }),
      call('read_file', { path: 'link' }),
      call('write_file', { path: 'link', content: 'changed' }),
    );

    expect(results.slice(1, 3)).toEqual([`Error: ${outside}: no such file`, 'Error: link: no such file']);
    expect(await readFile(outside, 'utf8')).toBe('on the host');
  });
});

describe('docs', () => {
  const docs = treeOf({
    'pay.md':
      '# Pay\nAn order can get a refund later.\n\n## Fields\n```sh\n# not a heading\n```\nSend out_trade_no.\n',
    'refund.md': '# Refund\nGives money back.\n\n## Limits\nNo trade is out of reach.\n',
  });

  test('ranks sections by heading and by exact name, and forgives a typo', async () => {
    const queries = ['refund', 'out_trade_no', 'refind', 'zebra'];

    const results = await callTools(
      await makeJob({ docs }),
      ...queries.map((query) => call('search_docs', { query })),
    );

    expect(results).toEqual([
      expect.stringMatching(/^\[refund\.md, line 1\]\n# Refund\nGives money back\./),
      expect.stringMatching(/^\[pay\.md, line 4\]\n## Fields\n```sh\n# not a heading/),
      expect.stringMatching(/^\[refund\.md, line 1\]/),
      'Nothing matches. The pages: pay.md, refund.md.',
    ]);
  });

  test('reads a page from a line, and points to the nearest page', async () => {
    const results = await callTools(
      await makeJob({ docs }),
      call('read_doc', { path: 'refund.md', start_line: 4 }),
      call('read_doc', { path: 'docs/refund.md' }),
    );

    expect(results).toEqual([
      '## Limits\nNo trade is out of reach.\n',
      expect.stringContaining('mean "refund.md"'),
    ]);
  });
});

test('unknown, malformed and invalid calls go back to the model as text', async () => {
  const results = await callTools(
    await makeJob(),
    call('browse', {}),
    { name: 'shell', input: '{"command": "ls' },
    call('read_file', { file: 'app.js' }),
    call('read_file', { path: 'app.js' }),
  );

  expect(results).toEqual([
    expect.stringContaining('no tool "browse". The tools are shell, read_file'),
    expect.stringContaining('not a complete JSON object'),
    expect.stringMatching(/invalid arguments for read_file[\s\S]*at path/),
    'starter',
  ]);
});

test("a fault of the sandbox is not shown to the model as the tool's error", async () => {
  const fault = new Fault('sandbox', 'The sandbox did not start.');
  const job = await makeJob({ workbench: () => Promise.reject(fault) });

  await expect(callTools(job, shellCall('true'))).rejects.toBe(fault);
});

test('the standard tools can be replaced', async () => {
  const double = defineTool({
    name: 'double',
    description: 'Doubles a number.',
    schema: z.object({ value: z.number() }),
    run: ({ value }) => String(2 * value),
  });
  const { agent, model } = await scriptedAgent(
    [{ toolCalls: [call('double', { value: 21 })] }, { text: 'Done.' }],
    {
      tools: [double],
    },
  );

  await agent.work(await makeJob());

  expect(model.requests[1]).toMatchObject({ toolNames: ['double'], toolResults: ['42'] });
});
