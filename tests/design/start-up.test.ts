// `--help` and `list` answer from tables, which must say what the real things would.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/overview.js';
import { loadTasks } from '../../src/run/catalogue.js';
import { indexEntryOf } from '../../src/run/task-index.js';
import { packageRoot } from '../../src/support/paths.js';
import { paygym } from '../support/cli.js';

test('the overview names every command, with the operands that it takes', async () => {
  const folder = join(packageRoot, 'dist/src/cli/commands');
  const operands: Record<string, string> = {};
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.js'))) {
    const { command }: { command: Command } = await import(pathToFileURL(join(folder, file)).href);
    operands[command.name()] = command
      .usage()
      .replace(/\[(options|command)\]/g, '')
      .trim();
  }
  const listed = Object.entries(COMMANDS).map(([name, overview]) => [name, overview.operands]);
  expect(Object.fromEntries(listed)).toEqual(operands);
});

test('help on one command has its description and its flags', async () => {
  const { stdout } = await paygym(['help', 'list']);
  expect(stdout).toContain('list the tasks');
  expect(stdout).toContain('--json');
});

test('list says of the tasks what loading them would', async () => {
  const { stdout } = await paygym(['list', '--json']);
  expect(JSON.parse(stdout)).toEqual((await loadTasks()).map(indexEntryOf));
});
