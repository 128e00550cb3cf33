import { INSTRUCTION_FILE } from '../contract/texts.js';
import { type CommandResult, runCommand } from '../sandbox/run-command.js';
import type { Agent, AgentJob, AgentStop } from './agent.js';

const MAX_OUTPUT_BYTES = 256 * 1024;
const CALL_ID = 'command';
/** The shell's exit status for a program that it cannot find. */
const NOT_FOUND_STATUS = 127;

/** Runs the user's own program in the sandbox, with the instruction on its standard input. */
export function commandAgent(command: string): Agent {
  return {
    name: 'command',
    baseline: false,
    async work(job: AgentJob): Promise<AgentStop> {
      job.transcript.addUserStep(job.instruction);
      job.signal.throwIfAborted();
      const { sandbox, env } = await job.workbench();
      job.transcript.addAgentStep({
        message: '',
        toolCalls: [{ id: CALL_ID, name: 'sh', input: { command } }],
      });
      const result = await runCommand(sandbox, ['sh', '-c', command], {
        env: { ...env, PAYGYM_INSTRUCTION_FILE: INSTRUCTION_FILE },
        input: job.instruction,
        timeoutMs: job.limits.timeMs,
        maxOutputBytes: MAX_OUTPUT_BYTES,
        signal: job.signal,
      });
      const output = result.stderr ? `${result.stdout}\n[stderr]\n${result.stderr}` : result.stdout;
      job.transcript.addToolResult(CALL_ID, output);
      job.signal.throwIfAborted();

      if (result.timedOut) return { stoppedBy: 'time' };
      if (result.code === 0) return { stoppedBy: 'agent' };
      const detail = sandbox.endedBecause
        ? `The sandbox ended: ${sandbox.endedBecause}`
        : describeFailure(result);
      return { stoppedBy: 'error', detail };
    },
  };
}

function describeFailure({ code, signal, stderr }: CommandResult): string {
  const ending = code === null ? `was killed by ${signal}` : `exited with status ${code}`;
  const lastLine = stderr.trim().split('\n').at(-1)?.slice(-300);
  const hint =
    code === NOT_FOUND_STATUS ? " (the sandbox sees the workspace and the system's programs only)" : '';
  return `The command ${ending}${lastLine ? `: ${lastLine}` : ''}${hint}`;
}
