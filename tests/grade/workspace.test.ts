import { existsSync } from 'node:fs';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { takeSnapshot, writeWorkspace } from '../../src/grade/workspace.js';
import { readTree, TreeTooLarge, writeTree } from '../../src/sandbox/tree-io.js';
import { scratchFolder } from '../support/scratch.js';
import { toyTask, treeOf } from '../support/toy-task.js';

test('a workspace is one commit, and its snapshot is the solution without instruction, docs or packages', async () => {
  const folder = await scratchFolder();
  const task = toyTask({ docs: async () => treeOf({ 'index.md': 'docs' }) });
  await writeWorkspace(folder, task, 0, treeOf({ 'src/app.ts': 'code' }));
  await writeTree(folder, treeOf({ 'node_modules/a/index.js': '' }));
  expect((await execa('git', ['log', '--format=%s'], { cwd: folder })).stdout).toBe('Initial commit');
  expect((await execa('git', ['status', '--short'], { cwd: folder })).stdout).toBe('');
  expect(existsSync(join(folder, 'task-docs/index.md'))).toBe(true);
  expect([...(await takeSnapshot(folder)).files.keys()]).toEqual(['src/app.ts']);
});

test('a snapshot follows links inside the folder, and leaves out other links and special files', async () => {
  const [folder, outside] = await Promise.all([scratchFolder(), scratchFolder()]);
  await writeFile(join(outside, 'secret'), 'secret');
  await writeTree(folder, treeOf({ 'lib/real': 'real' }));
  await symlink('lib/real', join(folder, 'alias'));
  await symlink(join(outside, 'secret'), join(folder, 'file-out'));
  await symlink(outside, join(folder, 'folder-out'));
  await symlink('..', join(folder, 'lib/loop'));
  await symlink('nowhere', join(folder, 'dangling'));
  await execa('mkfifo', [join(folder, 'pipe')]);

  const { files, skipped } = await takeSnapshot(folder);
  expect([...files].map(([path, { data }]) => `${path}=${data}`)).toEqual(['alias=real', 'lib/real=real']);
  expect(skipped.map((entry) => entry.split(' ')[0])).toEqual([
    'dangling',
    'file-out',
    'folder-out',
    'lib/loop',
    'pipe',
  ]);
});

test("taking a snapshot runs nothing from the workspace's git config", async () => {
  const folder = await scratchFolder();
  await writeWorkspace(folder, toyTask({}), 0, treeOf({ file: 'text' }));
  const marker = join(folder, 'ran');
  await execa('git', ['config', 'core.fsmonitor', `touch ${marker}`], { cwd: folder });
  await takeSnapshot(folder);
  expect(existsSync(marker)).toBe(false);
  await execa('git', ['status'], { cwd: folder });
  expect(existsSync(marker)).toBe(true);
});

test('a folder past a limit is refused before it is read', async () => {
  const folder = await scratchFolder();
  await execa('truncate', ['--size=100G', join(folder, 'sparse')]);
  await expect(readTree(folder)).rejects.toThrow(new TreeTooLarge('it holds more than 64 MiB'));
  await mkdir(join(folder, 'many/a/b/c'), { recursive: true });
  await expect(readTree(join(folder, 'many'), { limits: { entries: 2, bytes: 1 } })).rejects.toThrow(
    'more than 2 files',
  );
});
