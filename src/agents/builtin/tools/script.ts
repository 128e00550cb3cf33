import { type CommandOptions, type CommandResult, runCommand } from '../../../sandbox/run-command.js';
import type { AgentJob } from '../../agent.js';

/** Linux allows 128 KiB for one argument of a program. */
const MAX_ARGUMENT_BYTES = 120 * 1024;

/** Runs a fixed shell script in the sandbox. The model's values reach it as $1, $2, …, never as shell text. */
export async function runScript(
  job: AgentJob,
  script: string,
  values: readonly string[],
  options: Omit<CommandOptions, 'env' | 'signal'>,
): Promise<CommandResult> {
  for (const value of values) {
    if (value.includes('\0')) throw new Error('a command or a path cannot hold a NUL character.');
    if (Buffer.byteLength(value) > MAX_ARGUMENT_BYTES) {
      throw new Error(
        `a command or a path can be at most ${MAX_ARGUMENT_BYTES} bytes. Put long text in a file.`,
      );
    }
  }
  const { sandbox, env } = await job.workbench();
  const result = await runCommand(sandbox, ['sh', '-c', script, 'sh', ...values], {
    ...options,
    env,
    signal: job.signal,
  });
  job.signal.throwIfAborted();
  if (sandbox.endedBecause !== undefined) {
    throw new Error(
      `the sandbox ended (${sandbox.endedBecause}). The next call starts a new one, with the workspace's files as they are.`,
    );
  }
  return result;
}
