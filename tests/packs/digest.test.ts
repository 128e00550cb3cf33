import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { taskDigest } from '../../src/grade/digest.js';
import { loadTask } from '../../src/index.js';
import { scratchFolder } from '../support/scratch.js';
import { commitAll, ENTRY, type Files, TASK_ID, taskWith, writeFiles, writePack } from './fixture.js';

const BASE: Files = {
  ...taskWith("sources: [import.meta.dirname, 'generated/table.csv'],"),
  'pack.ts': `import '../library.js';\n${ENTRY}`,
  '../library.ts': 'export {};',
  '.gitignore': '*.log\ngenerated/\n',
  'data/drugs.json': '[]',
  'generated/table.csv': 'a',
};

const digestOf = async (source: string) => taskDigest(await loadTask(TASK_ID, { packs: [source] }));
const digestWith = async (changes: Files) => digestOf(await writePack({ ...BASE, ...changes }));

test.each([
  'shared/limit.ts',
  'data/drugs.json',
  '../library.ts',
  'generated/table.csv',
  'package-lock.json',
  'tasks/dose/reference/dose.txt',
  'tasks/dose/starter/runs/a.js',
  'tasks/dose/starter/drafts/a.js',
  'tasks/dose/starter/README.md',
  'tasks/dose/starter/seed.log',
])('the digest changes with %s', async (path) => {
  expect(await digestWith({ [path]: 'export const LIMIT = 3;' })).not.toBe(await digestWith({}));
});

test('the digest passes over results, workspaces, drafts, tools and settings', async () => {
  const paths = [
    ...[
      '.git/HEAD',
      'node_modules/a/index.js',
      'tasks/dose/node_modules/b.js',
      'tasks/dose/drafts/x/check.ts',
    ],
    ...['runs/a.txt', 'out/run.json', 'out/attempts/a/result.json', 'work/TASK.md', 'work/.git/HEAD'],
    ...[
      '.env',
      'paygym.yaml',
      'README.md',
      'last.log',
      'report-2026-01-02T03-04-05-678Z.html',
      'generated/other.csv',
    ],
  ];
  expect(await digestWith(Object.fromEntries(paths.map((path) => [path, 'x'])))).toBe(await digestWith({}));
});

test('of a lockfile, the digest counts only the packages that the pack runs with', async () => {
  const digestLocking = (name: string, entry: object) =>
    digestWith({
      'package-lock.json': JSON.stringify({ packages: { '': {}, [`node_modules/${name}`]: entry } }),
    });
  const jose = { version: '1.0.0', integrity: 'sha512-a', resolved: 'https://one.example/jose.tgz' };
  const withJose = await digestLocking('jose', jose);

  expect(await digestLocking('typescript', { version: '7.0.0', dev: true })).toBe(await digestWith({}));
  expect(await digestLocking('jose', { ...jose, resolved: 'https://two.example/jose.tgz' })).toBe(withJose);
  expect(await digestLocking('jose', { ...jose, version: '1.0.1' })).not.toBe(withJose);
});

test('the digest is the same from a path and from git, where a ref chooses the version', async () => {
  vi.stubEnv('PAYGYM_CACHE', await scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const repository = await scratchFolder();
  const folder = await writePack({ ...BASE, '.gitignore': '*.log' }, join(repository, 'packs/ward'));
  const first = await commitAll(repository);
  const before = await digestOf(folder);
  await writeFiles(folder, { 'data/drugs.json': '["aspirin"]' });
  await commitAll(repository);

  expect(await digestOf(folder)).not.toBe(before);
  expect(await digestOf(`file://${repository}#:packs/ward`)).toBe(await digestOf(folder));
  expect(await digestOf(`git+file://${repository}#${first}:packs/ward/pack.ts`)).toBe(before);
  await expect(digestOf(`file://${repository}`)).rejects.toThrow('name its folder in the repository');
  await expect(digestOf(`file://${repository}#main:pack`)).rejects.toThrow('has no pack.');
});
