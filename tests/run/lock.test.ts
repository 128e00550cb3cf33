import { readdir, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withRunLock } from '../../src/run/lock.js';
import { type Holder, thisProcess } from '../../src/run/lock-holder.js';
import { scratchFolder } from '../support/scratch.js';

async function lockAfter(changes: Partial<Holder> | string, silentMinutes = 0): Promise<string[]> {
  const folder = await scratchFolder();
  const path = join(folder, '.lock-00000000');
  const text =
    typeof changes === 'string' ? changes : JSON.stringify({ ...thisProcess('run', folder), ...changes });
  await writeFile(path, text);
  const then = new Date(Date.now() - silentMinutes * 60_000);
  await utimes(path, then, then);
  await withRunLock(folder, 'resume', async () => {});
  return readdir(folder);
}

test('a live process keeps its lock, however long it has been suspended', async () => {
  await expect(lockAfter({}, 600)).rejects.toThrow(`\`paygym run\` (process ${process.pid} on `);
});

test('a holder on another machine keeps it until it has been silent for a while', async () => {
  await expect(lockAfter({ host: 'far' }, 1)).rejects.toThrow(
    /on far.*wait 2 minutes or delete .*\.lock-00000000/,
  );
  expect(await lockAfter({ host: 'far' }, 3)).toEqual([]);
});

test.each<[string, Partial<Holder> | string]>([
  ['whose process id has been used again', { processStart: 'earlier' }],
  ['that was copied with its folder', { folder: 'another' }],
  ['that is half written', '{"comm'],
])('a lock %s is free at once', async (_name, changes) => {
  expect(await lockAfter(changes)).toEqual([]);
});
