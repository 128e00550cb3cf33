import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CANARY } from '../../src/contract/canary.js';
import { textFile } from '../../src/contract/files.js';
import type { Task } from '../../src/contract/task.js';
import { exportHarbor } from '../../src/export/harbor/export.js';
import { loadTask } from '../../src/run/catalogue.js';
import { UsageError } from '../../src/support/errors.js';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const task = await loadTask('checkout/classic');
const pack = { name: 'far', source: '/pack', folder: '/pack', entryFile: '/pack/pack.ts' };
const REFUSED: Record<string, Partial<Task>> = {
  'would both be "checkout-classic"': { id: 'checkout-classic' },
  'notes.md has the canary': {
    id: 'leaky/task',
    docs: async () => new Map([['notes.md', textFile(CANARY)]]),
  },
  'it uses /elsewhere.ts': {
    id: 'far/task',
    pack: { ...pack, imports: ['/elsewhere.ts'], taskFolders: [], skillFolders: [] },
  },
};

test.each(Object.entries(REFUSED))('nothing is written when %s', async (cause, changes) => {
  const out = join(await scratchFolder(), 'out');
  const exporting = exportHarbor([task, { ...task, ...changes }], out, { seed: 1, baseImage: 'node' });
  await expect(exporting).rejects.toThrow(UsageError);
  await expect(exporting).rejects.toThrow(cause);
  expect(existsSync(out)).toBe(false);
});

test('a base image cannot add lines to a Dockerfile', async () => {
  const out = join(await scratchFolder(), 'out');
  const { exitCode, stderr } = await paygym([
    'export',
    'harbor',
    '--out',
    out,
    '--base-image',
    'node\nRUN id',
  ]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain("Give an image's name");
});
