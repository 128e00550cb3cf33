import { Command } from 'commander';

/** One for each harness. */
const FORMATS: Command[] = [];

export const command: Command = new Command('export').description('write tasks for another harness');
for (const format of FORMATS) command.addCommand(format);
