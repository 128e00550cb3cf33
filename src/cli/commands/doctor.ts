import { Command } from 'commander';
import { loadEnvironment } from '../../agents/keys.js';
import { diagnose } from '../../run/diagnose.js';
import { diagnoseConfig } from '../config/diagnose.js';
import type { ConfigFlags } from '../config/load.js';
import { configOption, noConfigOption } from '../options.js';
import { columns, EXIT, print, printJson } from '../output.js';

const MARKS = { ok: 'ok', absent: '-', broken: 'FAILED' } as const;

export const command: Command = new Command('doctor')
  .description('check the sandbox, the browser, the stacks, the keys and the config, and say how to fix each')
  .addOption(configOption('the file to check'))
  .addOption(noConfigOption())
  .option('--json', 'print JSON')
  .action(async (options: ConfigFlags & { json?: boolean }) => {
    const config = await diagnoseConfig(options);
    const diagnoses = [...(await diagnose(loadEnvironment(process.cwd()), config.models)), config.diagnosis];
    if (options.json) printJson(diagnoses);
    else print(columns(diagnoses.map(({ state, part, detail }) => [MARKS[state], part, detail])));
    if (diagnoses.some(({ state }) => state === 'broken')) process.exitCode = EXIT.negative;
  });
