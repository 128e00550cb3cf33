import { realpath } from 'node:fs/promises';
import { Command } from 'commander';
import { compareRuns } from '../../report/compare.js';
import type { SolverChoice } from '../../report/match-solvers.js';
import { renderComparison } from '../../report/terminal.js';
import { readOutline } from '../../run/folder-reader.js';
import { UsageError } from '../../support/errors.js';
import { print, printJson, useColor } from '../output.js';

export const command: Command = new Command('compare')
  .argument('<first>', 'a folder that `paygym run` wrote')
  .argument('<second>', 'another, or the same one to compare two of its solvers')
  .option('--first <solver>', "the first run's solver: its name in the summary, or a part of that")
  .option('--second <solver>', "the second run's solver")
  .option('--json', 'print the comparison as JSON')
  .action(async (first: string, second: string, options: SolverChoice & { json?: boolean }) => {
    const comparison = compareRuns(readOutline(first), readOutline(second), options);
    const isOneRun = (await realpath(first)) === (await realpath(second));
    if (isOneRun && !(options.first && options.second)) {
      throw new UsageError(
        `${first} is named twice. Give two runs, or choose two of its solvers with --first and --second.`,
      );
    }
    if (options.json) printJson(comparison);
    else print(renderComparison(comparison, { color: useColor() }));
  });
