import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../src/support/paths.js';
import { makeScratchFolder, removeFolder } from '../src/support/scratch.js';
import { runCli } from './cli.js';
import { type Figure, inTurns, timed } from './measure.js';

const COMMANDS = ['list', '--help'];
const ROUNDS = 9;
const COMMAND_TARGET_MS = 300;
const DEMO_TARGET_MS = 90_000;
const TESTS_TARGET_MS = 300_000;

export async function benchStartUp(): Promise<Figure[]> {
  const samples = await inTurns(COMMANDS, ROUNDS, async (word) => (await runCli([word])).durationMs);
  return COMMANDS.map((word, index) => timed(`paygym ${word}`, samples[index] ?? [], COMMAND_TARGET_MS));
}

/** What is committed, with nothing in paygym's cache. npm's and pip's own caches are used as they are. */
export async function benchFreshClone(): Promise<Figure[]> {
  const scratch = await makeScratchFolder('bench');
  const clone = join(scratch, 'paygym');
  const inClone = { cwd: clone, env: { PAYGYM_CACHE: join(scratch, 'cache') } };
  try {
    const cloning = await execa('git', ['clone', '--quiet', packageRoot, clone]);
    const demo = await execa('npm', ['start'], inClone);
    const tests = await execa('npm', ['test'], inClone);
    return [
      timed("a fresh clone to the demo's report", [cloning.durationMs + demo.durationMs], DEMO_TARGET_MS),
      timed('then npm test', [tests.durationMs], TESTS_TARGET_MS),
    ];
  } finally {
    await removeFolder(scratch);
  }
}
