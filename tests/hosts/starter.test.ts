import { readdir, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { taskDigest } from '../../src/grade/digest.js';
import { patchBetween } from '../../src/grade/patch.js';
import { writeWorkspace } from '../../src/grade/workspace.js';
import {
  defineTask,
  Grader,
  type HostProject,
  hostProject,
  startApp,
  takeSnapshot,
} from '../../src/index.js';
import { findStack } from '../../src/sandbox/stacks.js';
import { scratchFolder } from '../support/scratch.js';
import { type Files, git, makeRepository, useEmptyCache, writeFiles } from './repository.js';

const RUBRIC =
  'title: Greet\nbrief: Greet.\nconventions: None.\nrequirements: [{ id: greets, text: It greets. }]\n';
const INSTALL = { command: 'mkdir node_modules', files: [], produces: ['node_modules'] };

async function setUp(files: Files) {
  const cache = await useEmptyCache();
  const repository = await makeRepository();
  const commit = await repository.commit(files);
  const folder = await scratchFolder();
  await writeFiles(folder, { 'rubric.yaml': RUBRIC });
  const taskWith = (changes: Partial<HostProject> = {}) =>
    defineTask({
      id: 'hosted/greet',
      ...hostProject({ folder, repository: repository.folder, commit, ...changes }),
      checks: [],
      startWorld: async () => {},
    });
  return { cache, repository, folder, taskWith };
}

test('the workspace is the pinned commit under the overlay, with none of the history', async () => {
  const { repository, folder, taskWith } = await setUp({ 'shop/app.js': 'old', 'other/file': 'outside' });
  const commit = await repository.commit({
    'shop/app.js': 'pinned',
    'shop/.gitignore': '*.log\n',
    'shop/kept.log': 'ignored, yet committed',
    'shop/TASK.md': 'upstream plans',
    'shop/vendor/library.go': 'vendored',
    'shop/node_modules/a/index.js': 'committed',
    'shop/dist/app.js': 'built',
    'shop/hint.md': 'removed',
  });
  await repository.commit({ 'shop/app.js': 'the later fix' }, 'Fix it');
  await writeFiles(folder, { 'starter/added.js': 'added', 'starter/overlay-removes.txt': 'hint.md\n' });
  const task = taskWith({ commit, subfolder: './shop/', install: INSTALL, generated: ['dist', '**/*.o'] });
  const starter = await task.starter(0);
  const workspace = await scratchFolder();
  await writeWorkspace(workspace, task, 0, starter);

  expect((await git(workspace, 'ls-files')).split('\n')).toEqual([
    ...['.gitignore', 'TASK.md', 'TASK.upstream.md', 'added.js', 'app.js', 'kept.log', 'vendor/library.go'],
  ]);
  expect(await readFile(join(workspace, 'app.js'), 'utf8')).toBe('pinned');
  expect(await git(workspace, 'log', '--all', '--format=%an: %s')).toBe('paygym: Initial commit');
  expect(await git(workspace, 'remote')).toBe('');
  expect(await git(workspace, 'cat-file', '--batch-all-objects', '--batch')).not.toMatch(
    /later fix|Upstream|outside/,
  );

  await writeFiles(workspace, { 'dist/app.js': 'rebuilt', 'a/b.o': 'object' });
  expect(await git(workspace, 'status', '--short')).toBe('');
  await writeFiles(workspace, { 'distant.js': 'work' });
  const patch = patchBetween(starter, (await takeSnapshot(workspace, task)).files);
  expect(patch.match(/^\+\+\+ .*/gm)).toEqual(['+++ b/distant.js']);
});

test('the digest follows the commit and the recipe but not the address, and fetches nothing', async () => {
  const { cache, taskWith } = await setUp({ a: 'a' });
  const changes: Partial<HostProject>[] = [
    {},
    { commit: 'a'.repeat(40) },
    { subfolder: 'shop' },
    { env: { MODE: 'test' } },
    { install: INSTALL },
    { install: { ...INSTALL, command: 'mkdir -p node_modules' } },
    { install: { ...INSTALL, files: ['a'] } },
  ];
  const digests = await Promise.all(changes.map((change) => taskDigest(taskWith(change))));
  expect(new Set(digests).size).toBe(changes.length);
  expect(await taskDigest(taskWith({ repository: '../mirror' }))).toBe(digests[0]);
  const { stack } = taskWith();
  expect(stack && (await findStack(stack))).toBeUndefined();
  expect(await readdir(cache)).toEqual([]);
});

test('a mistake in the definition names the field and the fix', async () => {
  const { taskWith } = await setUp({ a: 'a' });
  expect(() => taskWith({ commit: 'main' })).toThrow(/commit: must be a full commit id.*git rev-parse/);
  expect(() => taskWith({ subfolder: '../up' })).toThrow(/subfolder: must be a path inside/);
  expect(() => taskWith({ install: { ...INSTALL, produces: ['a', 'a/b'] } })).toThrow(/one inside another/);
  const starterWith = (changes: Partial<HostProject>) => taskWith(changes).starter(0);
  await expect(starterWith({ commit: 'a'.repeat(40) })).rejects.toThrow(/has no commit a{40}.*pushed/);
  await expect(starterWith({ subfolder: 'a' })).rejects.toThrow(/has no folder a/);
  await expect(starterWith({ without: ['b'] })).rejects.toThrow(/has no b to leave out/);
  await expect(starterWith({ install: { ...INSTALL, files: ['*.lock'] } })).rejects.toThrow(
    /install.files`: \*.lock/,
  );
});

test('what a workspace cannot hold is refused by name, until it is left out or replaced', async () => {
  const { repository, folder, taskWith } = await setUp({ 'README.md': 'read me' });
  await symlink('README.md', join(repository.folder, 'inner'));
  await symlink('../elsewhere', join(repository.folder, 'outer'));
  const parent = await repository.commit({
    'logo.png': 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n',
    'web/node_modules/a/index.js': '',
  });
  await git(repository.folder, 'update-index', '--add', '--cacheinfo', `160000,${parent},library`);
  await git(repository.folder, 'commit', '--quiet', '--message', 'Add a submodule');
  const commit = await git(repository.folder, 'rev-parse', 'HEAD');
  const without: string[] = [];
  const refusals = [
    ['outer', /has links .*: outer /],
    ['library', /has submodules.*: library\./],
  ] as const;
  for (const [path, message] of refusals) {
    await expect(taskWith({ commit, without }).starter(0)).rejects.toThrow(message);
    without.push(path);
  }
  await expect(taskWith({ commit, without }).starter(0)).rejects.toThrow(/LFS pointers.*: logo.png\./);
  await writeFiles(folder, { 'starter/logo.png': 'pixels' });
  await expect(taskWith({ commit, without }).starter(0)).rejects.toThrow(
    /committed packages.*: web\/node_modules\./,
  );

  const starter = await taskWith({ commit, without: [...without, 'web'] }).starter(0);
  expect([...starter.keys()]).toEqual(['README.md', 'inner', 'logo.png']);
  expect(starter.get('inner')?.data.toString()).toBe('read me');
});

test('a tree too large for a workspace is refused', async () => {
  const { taskWith } = await setUp({ 'film.bin': '0'.repeat(49 * 1024 ** 2) });
  await expect(taskWith().starter(0)).rejects.toThrow(/too large .* more than 48 MiB\. Choose a `subfolder`/);
});

test('a project sets its own time to boot', async () => {
  const { folder, repository } = await setUp({ a: 'a' });
  const commit = await git(repository.folder, 'rev-parse', 'HEAD');
  const task = defineTask({
    id: 'hosted/slow',
    ...hostProject({ folder, repository: repository.folder, commit }),
    startWorld: (host) => startApp(host, { command: 'sleep 600', bootTimeoutMs: 100 }),
    checks: [
      {
        id: 'boots',
        title: 'It boots.',
        requirement: 'greets',
        check: async (check) => void (await check.world()),
      },
    ],
  });
  const grader = new Grader();
  onTestFinished(() => grader.close());
  const grade = await grader.grade(task, await task.starter(0));
  expect(JSON.stringify(grade)).toContain('did not answer within 0.1 seconds');
});
