import { join } from 'node:path';
import { Command } from 'commander';
import { INSTRUCTION_FILE } from '../../contract/texts.js';
import { pinnedSource } from '../../packs/source.js';
import { liveTask } from '../../run/live.js';
import { prepareWorkspace } from '../../run/training.js';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { assertFolderIsFree } from '../../support/new-folder.js';
import { shellCommand } from '../../support/shell.js';
import { liveOption, sandboxOption, seedOption } from '../options.js';
import { announce, columns, print } from '../output.js';
import { chooseTask, type PackFlags, withPackFlags } from '../tasks.js';

interface Options extends PackFlags {
  reference?: boolean;
  seed: number;
  live?: boolean;
  sandbox: SandboxKind;
}

export const command: Command = withPackFlags(new Command('start'))
  .argument('<task>')
  .argument('<dir>', 'a new or empty folder')
  .option('--reference', 'write the solved workspace')
  .addOption(seedOption().default(0))
  .addOption(liveOption())
  .addOption(sandboxOption())
  .action(async (selector: string, directory: string, options: Options) => {
    const simulated = await chooseTask(selector, options);
    await assertFolderIsFree(directory);
    const task = options.live ? await liveTask(simulated, announce) : simulated;
    const { environmentFile } = await prepareWorkspace(task, directory, { ...options, announce });

    // The pack is named even when a file listed it, so that the commands work from any folder.
    const flags = [
      ...(simulated.pack ? ['--pack', pinnedSource(simulated.pack)] : []),
      ...(options.seed === 0 ? [] : ['--seed', String(options.seed)]),
      ...(options.live ? ['--live'] : []),
    ];
    const serve = ['  Practice services:', shellCommand(['paygym', 'serve', task.id, ...flags])];
    print(`Wrote the ${options.reference ? 'solved workspace' : 'workspace'} of ${task.id} to ${directory}.`);
    print(
      columns([
        ['  The instruction:', join(directory, INSTRUCTION_FILE)],
        ...(environmentFile ? [['  Its variables:', `source ${environmentFile}`]] : []),
        ...(task.startPractice ? [serve] : []),
        ['  Your grade:', shellCommand(['paygym', 'grade', task.id, directory, ...flags])],
      ]),
    );
  });
