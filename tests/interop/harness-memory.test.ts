// What an agent prints or leaves must not grow the runner, whose death would give every agent at work another try.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writePack } from '../packs/fixture.js';
import { onlyAttempt, paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const TELL_PEAK = "process.on('exit', () => console.error('peak KiB', process.resourceUsage().maxRSS));";

async function runCommand(command: string): Promise<{ peakMb: number; attempt: string }> {
  const cwd = await scratchFolder();
  await writeFile(join(cwd, 'peak.cjs'), TELL_PEAK);
  const args = ['run', '--pack', await writePack(), '--agent-command', command, '--out', 'out'];
  const env = { NODE_OPTIONS: '--require ./peak.cjs --max-old-space-size=256' };
  const { exitCode, stderr } = await paygym(args, { cwd, env });
  expect(exitCode, stderr).toBe(0);
  const peakMb = Number(/peak KiB (\d+)$/.exec(stderr)?.[1]) / 1000;
  return { peakMb, attempt: await onlyAttempt(join(cwd, 'out')) };
}

test('a command prints 300 MB: memory stays flat, and the log is capped and says so', async () => {
  const quiet = await runCommand('true');
  const loud = await runCommand('yes | head -c 300000000');
  expect(loud.peakMb - quiet.peakMb).toBeLessThan(150);
  const transcript = await readFile(join(loud.attempt, 'trajectory.json'), 'utf8');
  expect(transcript.length).toBeLessThan(1_000_000);
  expect(transcript).toMatch(/299\d{6} bytes/);
});

test('a file of millions of lines is graded, and left out of the patch', async () => {
  const { attempt } = await runCommand('printf 2 > dose.txt; yes | head -c 30000000 > app.log');
  expect(await readJson(attempt, 'result.json')).toMatchObject({
    score: 1,
    work: { flags: ['Too large for patch.diff: app.log.'] },
  });
  expect(await readFile(join(attempt, 'patch.diff'), 'utf8')).toContain('+++ b/dose.txt');
});
