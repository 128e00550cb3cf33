import { Command } from 'commander';
import { hasRubricExtension, readRubric } from '../../authoring/rubric/read.js';
import { checklistOf, instructionOf } from '../../contract/texts.js';
import { print } from '../output.js';
import { chooseTask, type PackFlags, withPackFlags } from '../tasks.js';

export const command: Command = withPackFlags(new Command('show'))
  .argument('<task>', "a task's id, or a rubric's .yaml or .csv file")
  .option('--checklist', 'print every item as a checklist for your own code')
  .action(async (selector: string, options: PackFlags & { checklist?: boolean }) => {
    const task = hasRubricExtension(selector) ? readRubric(selector) : await chooseTask(selector, options);
    print(options.checklist ? checklistOf(task) : instructionOf(task));
  });
