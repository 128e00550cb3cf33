import { relative } from 'node:path';
import { Command } from 'commander';
import { packNameFor, scaffoldPack, TEMPLATE_TASK } from '../../packs/scaffold.js';
import { printable } from '../../support/printable.js';
import { quoteForShell } from '../../support/shell.js';
import { columns, print } from '../output.js';

interface Options {
  name?: string;
  csv?: boolean;
}

export const command: Command = new Command('new')
  .argument('<dir>', 'a new or empty folder')
  .option('--name <name>', "the pack's name, which begins its tasks' ids (default: the folder's)")
  .option('--csv', 'write the rubric as CSV, for a spreadsheet')
  .action(async (directory: string, options: Options) => {
    const name = packNameFor(directory, options.name);
    await scaffoldPack(directory, { name, csv: options.csv });

    print(printable(`Wrote the pack ${name} to ${directory}. Its README.md says what each file is for.`));
    print('\nNext:');
    const isHere = relative('.', directory) === '';
    if (!isHere) print(printable(`  cd ${quoteForShell(directory.replace(/^-/, './-'))}`));
    print(
      columns([
        [`  paygym show ${name}/${TEMPLATE_TASK}`, `# the instruction, which comes from the task's rubric`],
        ['  paygym verify', '# proves the task'],
        ['  paygym run --agent reference', '# a run with no model, and its report'],
      ]),
    );
  });
