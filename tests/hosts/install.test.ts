import { readdir, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ensureStack, type HostProject, hostProject } from '../../src/index.js';
import { sandboxBackend } from '../../src/sandbox/backends.js';
import { runCommand } from '../../src/sandbox/run-command.js';
import { productsOf } from '../../src/sandbox/stack-layout.js';
import { prepareStack } from '../../src/sandbox/stacks.js';
import { scratchFolder } from '../support/scratch.js';
import { makeRepository, setVariables, useEmptyCache, writeFiles } from './repository.js';

async function setUp() {
  const cache = await useEmptyCache();
  const repository = await makeRepository();
  const commit = await repository.commit({ 'deps.lock': 'one', 'app.js': 'app' });
  const folder = await scratchFolder();
  const stackOf = (command: string, changes: Partial<HostProject['install']> = {}, env = {}) => {
    const install = { command, files: ['*.lock'], produces: ['deps'], ...changes };
    return hostProject({ folder, repository: repository.folder, commit, install, env }).stack;
  };
  return { cache, folder, stackOf };
}

const productOf = (location: string, path: string) => readFile(join(productsOf(location), path), 'utf8');

test('an install gets the starter’s dependency files and the user’s mirrors, and no key, token or home', async () => {
  const { folder, stackOf } = await setUp();
  await writeFiles(folder, { 'reference/deps.lock': 'solved', 'reference/more.lock': 'solved' });
  const home = await scratchFolder();
  await writeFiles(home, {
    '.npmrc': '\uFEFFregistry = "http://127.0.0.1/npm"\r\n//127.0.0.1/:_authToken=hidden-token\r\n',
    '.config/pip/pip.conf': '[global]\nindex-url = http://127.0.0.1/pip\ntrusted-host =\n  one\n  two\n',
    '.config/go/env': 'GOPROXY=http://127.0.0.1/overridden\n',
    '.m2/settings.xml': '<settings><servers>hidden-login</servers><mirrors>maven-mirror</mirrors></settings>',
    '.cargo/config.toml': '[source.mirror]\nregistry = "cargo-mirror"\n[registry]\ntoken = "hidden-token"\n',
    'company.pem': 'company-certificate',
  });
  const unset = ['npm_config_registry', 'npm_config_userconfig', 'PIP_INDEX_URL', 'PIP_TRUSTED_HOST'];
  setVariables({
    ...Object.fromEntries([...unset, 'XDG_CONFIG_HOME', 'CARGO_HOME'].map((name) => [name, ''])),
    HOME: home,
    GOPROXY: 'http://127.0.0.1/go',
    PIP_CERT: join(home, 'company.pem'),
    OPENAI_API_KEY: 'hidden-key',
    STRIPE_API_KEY: 'hidden-key',
  });
  const location = await ensureStack(
    stackOf(`files=$(ls -A; cat deps.lock); mkdir deps; echo "$files" > deps/files
      { env; cat "$PIP_CERT" ~/.m2/* ~/.cargo/*; test -e ${home} || echo no-home; } > deps/seen`),
  );
  expect(await productOf(location, 'deps/files')).toBe('deps.lock\none\n');
  const seen = await productOf(location, 'deps/seen');
  const passed = [
    'npm_config_registry=http://127.0.0.1/npm\n',
    'PIP_INDEX_URL=http://127.0.0.1/pip\n',
    'PIP_TRUSTED_HOST=one two\n',
    'GOPROXY=http://127.0.0.1/go\n',
    ...['company-certificate', 'maven-mirror', 'cargo-mirror', 'no-home'],
  ];
  for (const text of passed) expect(seen).toContain(text);
  expect(seen).not.toContain('hidden');
  expect(await readdir(location)).toEqual(['files', 'layout.json']);
});

test('installs that start together run once, and only the command or its files make another', async () => {
  const { folder, stackOf } = await setUp();
  const announced: string[] = [];
  const install = (command = 'mkdir deps') => ensureStack(stackOf(command), (line) => announced.push(line));
  const [first, twin] = await Promise.all([install(), install()]);
  await writeFiles(folder, { 'starter/app.js': 'changed' });
  expect([twin, await install()]).toEqual([first, first]);
  expect(announced.filter((line) => line.startsWith('Installing'))).toHaveLength(1);
  expect(await install('mkdir -p deps')).not.toBe(first);
});

test.each(['bubblewrap', 'none'] as const)(
  'with %s, a workspace gets the folders, their programs and the variables',
  async (kind) => {
    const { stackOf } = await setUp();
    const command = `mkdir -p "$DEPS/bin"; ln -s /bin/sh "$DEPS/bin/own-shell"
    printf '#!%s\\necho "tool in $DEPS"' "$DEPS/bin/own-shell" > "$DEPS/bin/tool"; chmod +x "$DEPS/bin/tool"`;
    const recipe = stackOf(command, { produces: ['web/deps'] }, { DEPS: '$WORKSPACE/web/deps' });
    const stack = await prepareStack(recipe, { sandbox: kind });
    const [workspace, elsewhere] = [await scratchFolder(), await scratchFolder()];
    await symlink(elsewhere, join(workspace, 'web'));
    const sandbox = await sandboxBackend(kind).open({ workspace, stack });
    onTestFinished(() => sandbox.close());
    const { stdout } = await runCommand(sandbox, ['tool'], { timeoutMs: 60_000 });
    expect(stdout).toBe(`tool in ${kind === 'none' ? workspace : '/workspace'}/web/deps\n`);
    expect(await readdir(elsewhere)).toEqual([]);
  },
);

test('a failed install says what happened and what to do, and leaves nothing in the cache', async () => {
  const { cache, stackOf } = await setUp();
  setVariables({ GOPROXY: 'http://ann:own-password@127.0.0.1/go' });
  const failures = [
    [
      stackOf('seq 500; echo "no $GOPROXY" >&2; exit 3'),
      /status 3.*\n {2}500\n {2}no http:\/\/127.*install.files/s,
    ],
    [stackOf('false; mkdir deps'), /status 1\.\nIt printed nothing/],
    [stackOf('no-such-tool'), /A program was not found/],
    [stackOf('sleep 600', { timeoutMinutes: 0.002 }), /was stopped after.*raise install.timeoutMinutes/s],
    [stackOf('mkdir other; ln -s other deps'), /made no folder deps .*It left: deps, deps.lock, other/],
    [stackOf('mkdir deps; echo "$GOPROXY" > deps/origin'), /wrote the login .* into deps\/origin/],
  ] as const;
  for (const [stack, message] of failures) {
    const error = await ensureStack(stack).catch(String);
    expect(error).toMatch(/^UsageError/);
    expect(error).toMatch(message);
    expect(error).not.toContain('own-password');
  }
  expect(await readdir(join(cache, 'stacks'))).toEqual([]);
});
