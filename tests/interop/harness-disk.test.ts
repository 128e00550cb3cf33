// A full disk, on a real small tmpfs. It lasts as long as the one shell that bubblewrap starts.
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { readRun } from '../../src/run/folder-reader.js';
import { cacheDirectory, packageRoot } from '../../src/support/paths.js';
import { writePack } from '../packs/fixture.js';
import { scratchFolder } from '../support/scratch.js';

const SCRIPT = `
head -c 70M /dev/zero > small/filler
"$NODE" "$MAIN" run --pack ward --agent-command "$AGENT" --sandbox none --out "$OUT" 2> first.txt
echo "exit $?" >> first.txt
cp -r "$OUT" stopped
rm small/filler
"$NODE" "$MAIN" resume "$OUT" --sandbox none && cp -r "$OUT" resumed`;

/** Where its disk is full, the agent leaves a wrong answer and says nothing of it. */
const AGENT = 'head -c 40M /dev/zero > big && printf 2 > dose.txt; true';

async function onDiskOf(mebibytes: number, cwd: string, script: string, variables: Record<string, string>) {
  await writePack({}, join(cwd, 'ward'));
  await mkdir(join(cwd, 'small'));
  const mounts = [
    '--dev-bind',
    '/',
    '/',
    '--size',
    String(mebibytes * 1024 * 1024),
    '--tmpfs',
    join(cwd, 'small'),
  ];
  const programs = { NODE: process.execPath, MAIN: join(packageRoot, 'dist/src/cli/main.js') };
  const env = { ...programs, ...variables, PAYGYM_CACHE: cacheDirectory() };
  await execa('bwrap', [...mounts, 'sh', '-c', script], { cwd, env });
}

test.each([
  ['the run folder', { OUT: 'small/out', TMPDIR: '.' }],
  ['the temporary folder', { OUT: 'out', TMPDIR: 'small' }],
])(
  'when %s fills up, the error is clear, no grade is given, and the run resumes',
  async (_name, { OUT, TMPDIR }) => {
    const cwd = await scratchFolder();
    await onDiskOf(100, cwd, SCRIPT, { AGENT, OUT, TMPDIR: join(cwd, TMPDIR) });

    const first = await readFile(join(cwd, 'first.txt'), 'utf8');
    expect(first).toMatch(/^error: The disk of .*small.* is full.*Free some space/m);
    expect(first).toContain(`paygym resume ${OUT} --sandbox none\nexit 2`);
    expect((await readRun(join(cwd, 'stopped'))).results).toEqual([]);
    expect((await readRun(join(cwd, 'resumed'))).results).toMatchObject([{ score: 1 }]);
  },
);

test('an agent that fills an ample disk again, alone, is graded as it stands', async () => {
  const cwd = await scratchFolder();
  const script = `
"$NODE" "$MAIN" run --pack ward --agent-command "$AGENT" --sandbox none --out small/out && exit 1
"$NODE" "$MAIN" resume small/out --sandbox none && cp -r small/out resumed`;
  const filler = 'printf 2 > dose.txt; cat /dev/zero > big';
  await onDiskOf(1100, cwd, script, { AGENT: filler, TMPDIR: join(cwd, 'small') });
  expect((await readRun(join(cwd, 'resumed'))).results).toMatchObject([
    { score: 0, work: { flags: expect.arrayContaining([expect.stringContaining('filled the disk')]) } },
  ]);
});
