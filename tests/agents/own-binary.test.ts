// The real CLIs are run by `npm run test:agents`. These small programs stand where a user's own copy would.
import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { locateOwnBinary } from '../../src/agents/cli/own-binary.js';
import { onlyAttempt, paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { startScriptedModel } from '../support/scripted-model.js';

const NODE_SCRIPT = '#!/usr/bin/env node\n';
const ENV = { OPENAI_API_KEY: 'not-a-real-key-0123456789' };
const RUN = ['run', 'checkout/classic', '--agent', 'codex', '-m', 'openai/any', '--out', 'out'];

async function folderWith(files: Record<string, string>): Promise<string> {
  const folder = await realpath(await scratchFolder());
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text, { mode: 0o755 });
  }
  return folder;
}

async function runOwn(script: string) {
  const model = await startScriptedModel([]);
  onTestFinished(() => model.close());
  const cwd = await folderWith({ 'bin/codex': `#!/bin/sh\n${script}\n` });
  const flags = ['--base-url', model.baseUrl('openai'), '--agent-binary', 'codex=bin/codex'];
  return { command: await paygym([...RUN, ...flags], { cwd, env: ENV }), out: join(cwd, 'out') };
}

test.each<{ layout: string; files: Record<string, string>; root: string }>([
  { layout: 'a single file', files: { 'bin/cli': '\x7fELF' }, root: 'bin/cli' },
  {
    layout: 'a global npm package',
    files: { 'lib/node_modules/@maker/cli/bin/cli.js': NODE_SCRIPT },
    root: 'lib/node_modules/@maker/cli',
  },
  {
    layout: "a project's npm package",
    files: { 'app/node_modules/cli/cli.js': NODE_SCRIPT, 'app/package.json': '{}' },
    root: 'app/node_modules',
  },
  {
    layout: 'a virtual environment',
    files: { 'venv/bin/cli': '#!/somewhere/venv/bin/python3.11\n', 'venv/pyvenv.cfg': '' },
    root: 'venv',
  },
])('of $layout, the sandbox sees only $root', async ({ files, root }) => {
  const folder = await folderWith(files);
  await symlink(Object.keys(files)[0] ?? '', join(folder, 'link'));

  expect(locateOwnBinary('codex', join(folder, 'link')).root).toBe(join(folder, root));
});

test('a copy that would bring the home folder into the sandbox is refused', async () => {
  const home = await folderWith({ 'bin/hermes': '#!/usr/bin/python3\n', 'pyvenv.cfg': '' });

  const { exitCode, stderr } = await paygym([...RUN, '--agent-binary', 'codex=~/bin/hermes', '--dry-run'], {
    cwd: await scratchFolder(),
    env: { ...ENV, HOME: home },
  });

  expect(exitCode).toBe(2);
  expect(stderr).toContain(`the sandbox would have to see ${home}`);
});

test('a dry run installs no CLI', async () => {
  const cache = await scratchFolder();

  const { stdout } = await paygym([...RUN, '--dry-run'], {
    cwd: cache,
    env: { ...ENV, PAYGYM_CACHE: cache },
  });

  expect(stdout).toContain('codex');
  expect(await readdir(cache)).toEqual([]);
});

test('a CLI that does not start stops the run before any attempt', async () => {
  const { command, out } = await runOwn('echo "a library is missing" >&2; exit 1');

  expect(command.exitCode).toBe(2);
  expect(command.stderr).toMatch(/codex did not give its version[\s\S]*a library is missing/);
  expect(existsSync(out)).toBe(false);
});

test('a CLI that calls no model is ungraded, even if it reports success', async () => {
  const { out } = await runOwn('echo "codex-cli 9.8.7"; echo "Please log in." >&2');

  const result = await readJson(await onlyAttempt(out), 'result.json');
  expect(result).toMatchObject({ outcome: 'ungraded', attempt: { agentVersion: '9.8.7' } });
  expect(result.fault.detail).toContain('Please log in.');
});
