import { Command } from 'commander';
import { checklistOf, instructionOf } from '../../contract/texts.js';
import { loadTask } from '../../run/catalogue.js';
import { print } from '../output.js';

export const command: Command = new Command('show')
  .description("print a task's instruction, or its checklist")
  .argument('<task>')
  .option('--checklist', 'print every item as a checklist for your own code')
  .action(async (selector: string, options: { checklist?: boolean }) => {
    const task = await loadTask(selector);
    print(options.checklist ? checklistOf(task) : instructionOf(task));
  });
