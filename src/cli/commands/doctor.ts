import { Command } from 'commander';
import { loadEnvironment } from '../../agents/keys.js';
import { diagnose } from '../../run/diagnose.js';
import { installStacks } from '../../run/stacks.js';
import { defaultSandbox } from '../../sandbox/default-kind.js';
import { diagnoseConfig } from '../config/diagnose.js';
import { diagnosePacks } from '../diagnose-packs.js';
import { announce, columns, EXIT, print, printJson } from '../output.js';
import { type PackFlags, withPackFlags } from '../tasks.js';

const MARKS = { ok: 'ok', absent: '-', broken: 'FAILED' } as const;

export const command: Command = withPackFlags(new Command('doctor'), 'the file to check')
  .option('--install', "first install every task's stack, so that later runs need no network")
  .option('--json', 'print JSON')
  .action(async (options: PackFlags & { install?: boolean; json?: boolean }) => {
    const packs = await diagnosePacks(options);
    if (options.install) await installStacks(announce, packs.catalogue.tasks, await defaultSandbox());
    const config = await diagnoseConfig(options, packs);
    const system = await diagnose(loadEnvironment(process.cwd()), config.models, packs.catalogue.tasks);
    const diagnoses = [...system, ...packs.diagnoses, config.diagnosis];
    if (options.json) printJson(diagnoses);
    else print(columns(diagnoses.map(({ state, part, detail }) => [MARKS[state], part, detail])));
    if (diagnoses.some(({ state }) => state === 'broken')) process.exitCode = EXIT.negative;
  });
