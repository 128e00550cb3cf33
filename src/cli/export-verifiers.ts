import { resolve } from 'node:path';
import { Command } from 'commander';
import { TASKSET_ID, writeEnvironment } from '../export/verifiers/environment.js';
import { loadTasks } from '../run/catalogue.js';
import type { SandboxKind } from '../sandbox/sandbox.js';
import { shellCommand } from '../support/shell.js';
import { plural } from '../support/text.js';
import { sandboxOption } from './options.js';
import { columns, print } from './output.js';

interface Options {
  out: string;
  sandbox: SandboxKind;
}

export const exportVerifiers: Command = new Command('verifiers')
  .description("write the api tasks as an environment for Prime Intellect's verifiers")
  .argument('[tasks...]', 'ids, prefixes or globs', ['api'])
  .requiredOption('--out <dir>', 'a new or empty folder')
  .addOption(sandboxOption())
  .action(async (selectors: string[], { out, sandbox }: Options) => {
    const tasks = await loadTasks(selectors);
    await writeEnvironment(out, tasks, sandbox);
    print(`Wrote a verifiers environment with ${plural(tasks.length, 'task')} to ${out}.`);
    print(
      columns([
        ['  Install it:', shellCommand(['pip', 'install', resolve(out)])],
        ['  Evaluate a model:', `vf-eval ${TASKSET_ID} -m MODEL -c 8 --no-push`],
      ]),
    );
  });
