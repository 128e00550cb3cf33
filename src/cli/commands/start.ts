import { join } from 'node:path';
import { Command } from 'commander';
import { INSTRUCTION_FILE } from '../../contract/texts.js';
import { writeWorkspace } from '../../grade/workspace.js';
import { liveTask } from '../../run/live.js';
import { ensureStack, linkStack } from '../../sandbox/stacks.js';
import { assertFolderIsFree, makeNewFolder } from '../../support/new-folder.js';
import { liveOption, packOption, seedOption } from '../options.js';
import { announce, columns, print } from '../output.js';
import { chooseTask, type PackFlags } from '../tasks.js';

interface Options extends PackFlags {
  reference?: boolean;
  seed: number;
  live?: boolean;
}

export const command: Command = new Command('start')
  .description("write a task's workspace, to work on by hand")
  .argument('<task>')
  .argument('<dir>', 'a new or empty folder')
  .option('--reference', 'write the solved workspace')
  .addOption(packOption())
  .addOption(seedOption().default(0))
  .addOption(liveOption())
  .action(async (selector: string, directory: string, options: Options) => {
    const simulated = await chooseTask(selector, options);
    await assertFolderIsFree(directory);
    const task = options.live ? await liveTask(simulated, announce) : simulated;
    const stack = task.stack && (await ensureStack(task.stack, announce));
    const files = await (options.reference ? task.reference(options.seed) : task.starter(options.seed));
    await makeNewFolder(directory);
    await writeWorkspace(directory, task, options.seed, files);
    if (stack) await linkStack(stack, directory);

    const seedFlag = options.seed === 0 ? '' : ` --seed ${options.seed}`;
    const flags = options.live ? `${seedFlag} --live` : seedFlag;
    print(`Wrote the ${options.reference ? 'solved workspace' : 'workspace'} of ${task.id} to ${directory}.`);
    print(
      columns([
        ['  The instruction:', join(directory, INSTRUCTION_FILE)],
        ['  Practice services:', `paygym serve ${task.id}${flags}`],
        ['  Your grade:', `paygym grade ${task.id} ${directory}${flags}`],
      ]),
    );
  });
