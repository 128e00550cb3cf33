import { Command } from 'commander';
import { exportHarborCommand } from '../export-harbor.js';
import { exportVerifiers } from '../export-verifiers.js';

/** One for each harness. */
const FORMATS: Command[] = [exportHarborCommand, exportVerifiers];

export const command: Command = new Command('export');
for (const format of FORMATS) command.addCommand(format);
