import { INSTRUCTION_FILE } from '../contract/texts.js';
import { type CommandResult, runCommand } from '../sandbox/run-command.js';
import type { Agent, AgentJob, AgentStop, Workbench } from './agent.js';
import { serveBrowserTools } from './browser/mcp.js';

const MAX_OUTPUT_BYTES = 256 * 1024;
const CALL_ID = 'command';
/** The shell's exit status for a program that it cannot find. */
const NOT_FOUND_STATUS = 127;

/** Runs the user's own program in the sandbox, with the instruction on its standard input. */
export function commandAgent(command: string, { textOnly = false } = {}): Agent {
  return {
    name: 'command',
    baseline: false,
    async work(job: AgentJob): Promise<AgentStop> {
      job.transcript.addUserStep(job.instruction);
      job.signal.throwIfAborted();
      const workbench = await job.workbench();
      job.transcript.addAgentStep({
        message: '',
        toolCalls: [{ id: CALL_ID, name: 'sh', input: { command } }],
      });
      const result = await runWithTools(command, job, workbench, textOnly);
      const output = result.stderr ? `${result.stdout}\n[stderr]\n${result.stderr}` : result.stdout;
      job.transcript.addToolResult(CALL_ID, output);
      job.signal.throwIfAborted();

      // A browser that would not start is not the agent's failure.
      if (workbench.browser?.fault) throw workbench.browser.fault;
      if (result.timedOut) return { stoppedBy: 'time' };
      if (result.code === 0) return { stoppedBy: 'agent' };
      const { endedBecause } = workbench.sandbox;
      const detail = endedBecause ? `The sandbox ended: ${endedBecause}` : describeFailure(result);
      return { stoppedBy: 'error', detail };
    },
  };
}

async function runWithTools(
  command: string,
  job: AgentJob,
  { sandbox, env, browser }: Workbench,
  textOnly: boolean,
): Promise<CommandResult> {
  const mcp = browser && (await serveBrowserTools(browser, { textOnly }));
  try {
    if (mcp) await sandbox.admitPort(mcp.port);
    return await runCommand(sandbox, ['sh', '-c', command], {
      env: { ...env, PAYGYM_INSTRUCTION_FILE: INSTRUCTION_FILE, ...(mcp && { PAYGYM_MCP_URL: mcp.url }) },
      input: job.instruction,
      timeoutMs: job.limits.timeMs,
      maxOutputBytes: MAX_OUTPUT_BYTES,
      signal: job.signal,
    });
  } finally {
    mcp?.close();
  }
}

function describeFailure({ code, signal, stderr }: CommandResult): string {
  const ending = code === null ? `was killed by ${signal}` : `exited with status ${code}`;
  const lastLine = stderr.trim().split('\n').at(-1)?.slice(-300);
  const hint =
    code === NOT_FOUND_STATUS ? " (the sandbox sees the workspace and the system's programs only)" : '';
  return `The command ${ending}${lastLine ? `: ${lastLine}` : ''}${hint}`;
}
