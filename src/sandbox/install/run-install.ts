import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { InstallStep } from '../../contract/task.js';
import { UsageError } from '../../support/errors.js';
import { withoutCredentials } from '../../support/git.js';
import { removeFolder } from '../../support/scratch.js';
import { type CommandResult, runCommand } from '../run-command.js';
import type { SandboxBackend } from '../sandbox.js';
import { layoutEnvironment, productsOf, type StackLayout } from '../stack-layout.js';
import { loginsIn, passRegistrySettings } from './registry-settings.js';

export interface InstallJob {
  /** The stack's name, for messages. */
  name: string;
  step: InstallStep;
  layout: StackLayout;
  backend: SandboxBackend;
  /** The stack's folder to be, with the dependency files among its products. */
  staging: string;
  /** What to check when the command fails, if it is not an author's. */
  advice?: string;
}

export interface FinishedInstall {
  /** The path that the command knew its folder by. */
  ranIn: string;
  /** The logins that it was given. */
  logins: string[];
}

const DEFAULT_TIMEOUT_MINUTES = 15;
const SHOWN_LINES = 30;
const SHOWN_CHARACTERS = 3000;
const COMMAND_NOT_FOUND = 127;

/** Runs the author's command, in the only sandbox that has the network. */
export async function runInstall(job: InstallJob): Promise<FinishedInstall> {
  const { step, layout, backend, staging } = job;
  // On disk, because package managers fill their caches faster than the sandbox's /tmp can hold.
  const home = join(staging, 'home');
  await mkdir(join(home, 'tmp'), { recursive: true });
  const sandbox = await backend.open({ workspace: productsOf(staging), volumes: { home }, network: true });
  try {
    const HOME = sandbox.volumePath('home');
    const settings = await passRegistrySettings(home, HOME);
    const probe = await runCommand(sandbox, ['sh', '-c', 'pwd -P; echo "$PATH"'], { timeoutMs: 60_000 });
    const [ranIn = '', searchPath = ''] = probe.stdout.split('\n');
    const env = {
      HOME,
      TMPDIR: join(HOME, 'tmp'),
      // Java does not read HOME.
      JAVA_TOOL_OPTIONS: `-Duser.home="${HOME}"`,
      CI: 'true',
      ...settings,
      ...layoutEnvironment(layout, ranIn, searchPath),
    };
    const timeoutMs = (step.timeoutMinutes ?? DEFAULT_TIMEOUT_MINUTES) * 60_000;
    const result = await runCommand(sandbox, ['sh', '-ec', `exec 2>&1; ${step.command}`], { env, timeoutMs });
    if (sandbox.fault) throw sandbox.fault;
    if (result.code !== 0) throw new UsageError(describeFailure(job, result, sandbox.endedBecause));
    return { ranIn, logins: loginsIn(settings) };
  } finally {
    await sandbox.close();
    await removeFolder(home);
  }
}

function describeFailure(
  { name, step, advice }: InstallJob,
  result: CommandResult,
  endedBecause?: string,
): string {
  const output = withoutCredentials(stripVTControlCharacters(result.stdout + result.stderr));
  const lines = output
    .trim()
    .split(/[\r\n]+/)
    .slice(-SHOWN_LINES);
  const ending = lines
    .map((line) => `  ${line.replace(/\p{Cc}/gu, ' ')}`)
    .join('\n')
    .slice(-SHOWN_CHARACTERS);
  const [cause, fix] = diagnose(step, result, endedBecause);
  return [
    `The "${name}" stack could not be installed: \`${withoutCredentials(step.command)}\` ${cause}.`,
    output.trim() ? `Its output ended with:\n${ending}` : 'It printed nothing.',
    advice ?? fix,
  ].join('\n');
}

function diagnose(
  step: InstallStep,
  result: CommandResult,
  endedBecause?: string,
): [cause: string, fix: string] {
  if (result.timedOut) {
    return [
      `was stopped after ${step.timeoutMinutes ?? DEFAULT_TIMEOUT_MINUTES} minutes`,
      'Check that it ends by itself and can reach its registry, or raise install.timeoutMinutes.',
    ];
  }
  if (endedBecause) return [`lost its sandbox, because ${endedBecause}`, 'Have it run fewer jobs at once.'];
  const cause = result.code === null ? `was killed by ${result.signal}` : `exited with status ${result.code}`;
  if (result.code === COMMAND_NOT_FOUND) {
    return [
      cause,
      'A program was not found. The sandbox sees those in /usr and none in a home folder: install it for the whole ' +
        'system (with --sandbox docker, in the image), or have the command put it in a folder that install.produces names.',
    ];
  }
  return [
    cause,
    'Check that install.files names every file that it reads, and that this machine can reach its registry.',
  ];
}
