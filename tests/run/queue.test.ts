import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { noopAgent } from '../../src/agents/baselines.js';
import { redactor } from '../../src/agents/keys.js';
import { DISK_MARK, hasDiskMark } from '../../src/run/disk-mark.js';
import { readResult } from '../../src/run/folder-reader.js';
import { RunFolderWriter } from '../../src/run/folder-writer.js';
import { manifestOf } from '../../src/run/manifest.js';
import { planAttempts } from '../../src/run/plan.js';
import { parseQueueAddress } from '../../src/run/queue/address.js';
import type { WorkerSetup } from '../../src/run/queue/fit.js';
import { assertPortable, unpackOffer } from '../../src/run/queue/offer.js';
import { encodeTree, pack } from '../../src/run/queue/packing.js';
import { openParcel, packParcel } from '../../src/run/queue/parcel.js';
import { type Shift, workShift } from '../../src/run/queue/shift.js';
import { storeParcel, ungradedResult } from '../../src/run/queue/store.js';
import type { AgentRecord, PlannedAttempt, RunSettings } from '../../src/run/records.js';
import { withKnownVersions } from '../../src/run/restore.js';
import { spentSoFar } from '../../src/run/spend-log.js';
import { DamagedSnapshot, readStoredWork } from '../../src/run/stored-work.js';
import { removeFolder } from '../../src/support/scratch.js';
import { scratchFolder } from '../support/scratch.js';
import { toyTask, treeOf } from '../support/toy-task.js';

const settings: RunSettings = {
  trials: 1,
  seed: 3,
  layers: ['unit'],
  sandbox: 'bubblewrap',
  limits: { turns: null, timeMs: 1000, tokens: 1000 },
  docs: 'offline',
  shell: false,
  textOnly: false,
  live: false,
  baseUrl: null,
  agentCommand: null,
};
const manifest = await manifestOf(planAttempts([toyTask({})], [noopAgent], settings), settings);
const attempt = manifest.attempts[0] as PlannedAttempt;
const label = { attemptId: attempt.id, tryId: 'try', countedUsd: 2 };
const work: AgentRecord = { stoppedBy: 'agent', usage: null, costUsd: 2, durationMs: 1, flags: [] };
const ungraded = ungradedResult(attempt, manifest, 'Broken.', work);
const unchanged = (text: string): string => text;

function parcelWith(files: Record<string, unknown>, attemptId = attempt.id): Promise<Buffer> {
  const all = Object.entries({ 'agent.json': work, 'result.json': ungraded, ...files });
  const tree = treeOf(Object.fromEntries(all.map(([path, json]) => [path, JSON.stringify(json)])));
  return pack({ ...label, attemptId, files: encodeTree(tree) });
}

test.each([
  [{ 'snapshot/../../outside': '' }, 'leads out'],
  [{ '/outside': '' }, 'leads out'],
  [{ 'run.json': '' }, 'stray file'],
  [{ 'snapshot/a': '', 'snapshot/a/b': '' }, 'both a file and a folder'],
  [{ 'result.json': { ...ungraded, outcome: 'graded', score: 2 } }, 'at "score"'],
  [{ 'result.json': { ...ungraded, seed: 4 } }, 'another attempt'],
  [{ 'result.json': { ...ungraded, attempt: { ...attempt, id: 'other' } } }, 'another attempt'],
  [{ 'result.json': { ...ungraded, taskDigest: 'other' } }, 'another version'],
  [{ 'agent.json': { ...work, durationMs: 2 } }, 'not of its work'],
])('a parcel is rejected: %#', async (files, problem) => {
  await expect(openParcel(await parcelWith(files), 'grade', attempt, manifest)).rejects.toThrow(problem);
});

test('a result that arrives twice is stored and counted once, with its agent version', async () => {
  const folder = new RunFolderWriter(await scratchFolder(), unchanged);
  const result = { ...ungraded, attempt: { ...attempt, agentVersion: '1.2.3' } };
  const packed = await parcelWith({ 'result.json': result });
  for (const stage of ['work', 'grade', 'grade'] as const) {
    await storeParcel(folder, await openParcel(packed, stage, attempt, manifest));
  }
  expect(await readdir(join(folder.directory, 'attempts', attempt.id, 'grades'))).toEqual([
    '1.json',
    '1.log',
  ]);
  expect(readResult(folder.directory, attempt.id)).toEqual(result);
  expect(spentSoFar(folder.directory, [attempt])).toBe(2);
});

test('every failed try adds to the lost spend, and a full disk is remembered', async () => {
  const folder = new RunFolderWriter(await scratchFolder(), unchanged);
  for (const costUsd of [1, 2, 4]) {
    const lostSpend = { usage: { inputTokens: 1, outputTokens: 0 }, costUsd };
    const packed = await parcelWith({ 'result.json': { ...ungraded, lostSpend }, [DISK_MARK]: '' });
    await storeParcel(folder, await openParcel(packed, 'grade', attempt, manifest));
  }
  expect(readResult(folder.directory, attempt.id)?.lostSpend?.costUsd).toBe(7);
  expect(hasDiskMark(folder.directory, attempt.id)).toBe(true);
});

test("a worker's version of an agent CLI binds the rest of the run", async () => {
  const folder = new RunFolderWriter(await scratchFolder(), unchanged);
  const done = { ...attempt, agent: 'codex' };
  await folder.saveGrade({ ...ungraded, attempt: { ...done, agentVersion: '1.2.3' } }, '');
  const attempts = [{ ...done, id: 'waiting' }, done, { ...attempt, id: 'baseline' }];
  const known = withKnownVersions(folder.directory, { ...manifest, attempts });
  expect(known.attempts.map(({ agentVersion }) => agentVersion)).toEqual(['1.2.3', '1.2.3', undefined]);
});

test('a worker that cannot write a file still sends a result, so that the job does not go round for ever', async () => {
  vi.stubEnv('TMPDIR', join(await scratchFolder(), 'missing'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const send = vi.fn();
  const shift = { assignment: { attempt }, fit: { offer: { manifest } }, hold: { label, send } };
  await workShift(shift as unknown as Shift, { redact: unchanged } as WorkerSetup);
  expect(await openParcel(send.mock.lastCall?.[1], 'grade', attempt, manifest)).toMatchObject({
    countedUsd: 2,
    result: { outcome: 'ungraded', fault: { detail: expect.stringContaining('ENOENT') } },
  });
});

test("a snapshot stays whole when a file's name holds a word that is someone's key", async () => {
  const folder = new RunFolderWriter(await scratchFolder(), redactor({ OPENAI_API_KEY: 'placeholder' }));
  const snapshot = treeOf({ 'placeholder.svg': '' });
  await folder.saveWork(attempt.id, { record: work, snapshot, patch: '' });
  expect((await readStoredWork(folder.directory, attempt.id))?.snapshot).toEqual(snapshot);
});

test('a snapshot travels byte for byte, and a damaged one does not travel', async () => {
  const [from, to] = [await scratchFolder(), await scratchFolder()];
  const snapshot = new Map([['bin/支付', { data: Buffer.from([0, 255, 200, 10]), executable: true }]]);
  await new RunFolderWriter(from, unchanged).saveWork(attempt.id, { record: work, snapshot, patch: '' });
  const parcel = await openParcel(
    await packParcel(from, 'work', label, unchanged),
    'work',
    attempt,
    manifest,
  );
  await storeParcel(new RunFolderWriter(to, unchanged), parcel);
  expect((await readStoredWork(to, attempt.id))?.snapshot).toEqual(snapshot);

  await removeFolder(join(from, 'attempts', attempt.id, 'snapshot/bin'));
  await expect(packParcel(from, 'work', label, unchanged)).rejects.toThrow(DamagedSnapshot);
});

test('a run of another version, or with a path of another machine, is refused', async () => {
  await expect(unpackOffer(await pack({ protocol: 1, paygymVersion: '0.0.1' }))).rejects.toThrow('0.0.1');
  expect(() => assertPortable({ ...settings, agentBinaries: { codex: '/bin/codex' } })).toThrow(
    '--agent-binary',
  );
});

test("a queue's address is shown without its password", () => {
  expect(parseQueueAddress('REDISS://me:p%40ss@[::1]/2', {})).toMatchObject({
    shown: 'rediss://me@[::1]/2',
    host: '::1',
    database: 2,
    usesTls: true,
    password: 'p@ss',
  });
});
