import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { INSTRUCTION_FILE } from '../../contract/texts.js';
import { ENVIRONMENT_FILE, writeWorkspace } from '../../grade/workspace.js';
import { pinnedSource } from '../../packs/source.js';
import { liveTask } from '../../run/live.js';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { environmentScript, linkStack } from '../../sandbox/stack-layout.js';
import { prepareStack } from '../../sandbox/stacks.js';
import { assertFolderIsFree, makeNewFolder } from '../../support/new-folder.js';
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
  .description("write a task's workspace, to work on by hand")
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
    const stack = task.stack && (await prepareStack(task.stack, { sandbox: options.sandbox, announce }));
    const files = await (options.reference ? task.reference(options.seed) : task.starter(options.seed));
    await makeNewFolder(directory);
    await writeWorkspace(directory, task, options.seed, files);
    if (stack) await linkStack(stack, directory);
    const script = stack && environmentScript(stack, resolve(directory));
    if (script) await writeFile(join(directory, ENVIRONMENT_FILE), script);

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
        ...(script ? [['  Its variables:', `source ${join(directory, ENVIRONMENT_FILE)}`]] : []),
        ...(task.startPractice ? [serve] : []),
        ['  Your grade:', shellCommand(['paygym', 'grade', task.id, directory, ...flags])],
      ]),
    );
  });
