import { chmod, readdir, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { noopAgent } from '../../src/agents/baselines.js';
import { loadSkills } from '../../src/agents/skills/load.js';
import { skillDigest } from '../../src/agents/skills/skill.js';
import type { FileTree } from '../../src/contract/files.js';
import { readManifest } from '../../src/run/folder-reader.js';
import { assertRunFolderIsFree, RunFolderWriter } from '../../src/run/folder-writer.js';
import { planAttempts } from '../../src/run/plan.js';
import type { AgentRecord } from '../../src/run/records.js';
import { recoverRun } from '../../src/run/recover.js';
import { assertSameAgents, restoreSkills } from '../../src/run/restore.js';
import { readStoredWork } from '../../src/run/stored-work.js';
import { packageRoot } from '../../src/support/paths.js';
import { writeFiles, writePack } from '../packs/fixture.js';
import { scratchFolder } from '../support/scratch.js';
import { toyTask } from '../support/toy-task.js';

const MANIFEST = readManifest(join(packageRoot, 'tests/fixtures/run-format-1'));
const RECORD: AgentRecord = { stoppedBy: 'agent', usage: null, durationMs: 1, flags: [] };
const SCRIPT: FileTree = new Map([['bin/go', { data: Buffer.from('go'), executable: true }]]);

async function stored(snapshot: FileTree) {
  const directory = await scratchFolder();
  await new RunFolderWriter(directory, String).saveWork('one', { record: RECORD, snapshot, patch: '' });
  const read = async () => (await readStoredWork(directory, 'one'))?.snapshot;
  return { read, folder: join(directory, 'attempts/one/snapshot') };
}

test('a snapshot reads back as it was, though a copy lost its modes and gained a file', async () => {
  const { read, folder } = await stored(SCRIPT);
  await chmod(join(folder, 'bin/go'), 0o644);
  await writeFile(join(folder, '.DS_Store'), '');
  expect(await read()).toEqual(SCRIPT);
});

test('an empty snapshot needs no folder, and any other is refused without one', async () => {
  const [empty, full] = [await stored(new Map()), await stored(SCRIPT)];
  for (const { folder } of [empty, full]) await rm(folder, { recursive: true });
  expect(await empty.read()).toEqual(new Map());
  await expect(full.read()).rejects.toThrow('bin/go is missing');
});

test("a run can begin again where one was killed before run.json, but not among the user's files", async () => {
  const directory = await scratchFolder();
  await writeFiles(directory, { 'run.json.41': '{', 'skills.partial/a/SKILL.md': '' });
  await new RunFolderWriter(directory, String).begin(MANIFEST);
  recoverRun(directory, MANIFEST);
  expect(await readdir(directory)).toEqual(['run.json']);

  const own = await scratchFolder();
  await writeFiles(own, { 'skills/a/SKILL.md': '' });
  await expect(assertRunFolderIsFree(own)).rejects.toThrow('is not empty');
});

test("skills come from the run's folder, or from the user where it has none", async () => {
  const source = join(await writePack(), 'skills');
  const skills = await loadSkills([source]);
  const settings = {
    ...MANIFEST.settings,
    skills: skills.map((one) => ({ name: one.name, digest: skillDigest(one) })),
  };
  const directory = await scratchFolder();
  await new RunFolderWriter(directory, String).begin({ ...MANIFEST, settings }, skills);
  await rename(join(directory, 'skills'), join(directory, 'skills.partial'));
  recoverRun(directory, MANIFEST);
  expect(await restoreSkills(directory, settings)).toHaveLength(1);

  await rm(join(directory, 'skills'), { recursive: true });
  await expect(restoreSkills(directory, settings)).rejects.toThrow(/safe-dosing is missing.*--skill PATH/);
  expect(await restoreSkills(directory, settings, [source])).toHaveLength(1);
  await writeFiles(source, { 'safe-dosing/more.md': 'More.' });
  await expect(restoreSkills(directory, settings, [source])).rejects.toThrow('safe-dosing has changed');
});

test('a link in a run folder is never written through', async () => {
  const directory = await scratchFolder();
  await symlink(await scratchFolder(), join(directory, 'attempts'));
  expect(() => recoverRun(directory, MANIFEST)).toThrow('attempts is a link');
});

test("another version of an agent's program is refused by name", () => {
  const agent = { ...noopAgent, name: 'codex', version: '1.0' };
  const begun = planAttempts([toyTask({})], [agent], { trials: 1, seed: 0 });
  assertSameAgents(begun);
  const later = begun.map((assignment) => ({ ...assignment, agent: { ...agent, version: '2.0' } }));
  expect(() => assertSameAgents(later)).toThrow('began with codex 1.0, and this is 2.0');
});
