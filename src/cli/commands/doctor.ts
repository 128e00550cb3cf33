import { Command } from 'commander';
import { loadEnvironment } from '../../agents/keys.js';
import { diagnose } from '../../run/diagnose.js';
import { columns, EXIT, print, printJson } from '../output.js';

const MARKS = { ok: 'ok', absent: '-', broken: 'FAILED' } as const;

export const command: Command = new Command('doctor')
  .description('check the sandbox, the browser, the stacks and the keys, and say how to fix each')
  .option('--json', 'print JSON')
  .action(async (options: { json?: boolean }) => {
    const diagnoses = await diagnose(loadEnvironment(process.cwd()));
    if (options.json) printJson(diagnoses);
    else print(columns(diagnoses.map(({ state, part, detail }) => [MARKS[state], part, detail])));
    if (diagnoses.some(({ state }) => state === 'broken')) process.exitCode = EXIT.negative;
  });
