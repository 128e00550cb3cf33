import { basename } from 'node:path';
import { INSTRUCTION_FILE } from '../contract/texts.js';
import { type CommandResult, runCommand } from '../sandbox/run-command.js';
import type { Environment, Sandbox } from '../sandbox/sandbox.js';
import type { AgentJob, AgentStop, WorkbenchExtras } from './agent.js';
import { serveBrowserTools } from './browser/mcp.js';
import type { RetryPolicy } from './builtin/retry.js';
import type { Endpoint } from './endpoint.js';
import type { ModelProxy } from './proxy/proxy.js';
import type { Transcript } from './transcript.js';

/** The model proxy, as a program in the sandbox sees it. */
export interface ModelAccess {
  /** `http://127.0.0.1:PORT`, without `/v1`. */
  origin: string;
  /** Made up for this attempt. */
  key: string;
  modelId: string;
}

export interface ProgramSetting {
  sandbox: Sandbox;
  /** For a task that offers a browser. */
  mcpUrl?: string;
  /** Present when the options have an endpoint. */
  model?: ModelAccess;
}

export interface Launch {
  command: readonly string[];
  env?: Environment;
  input?: string;
}

export interface ProgramOptions {
  endpoint?: Endpoint;
  textOnly?: boolean;
  extras?: WorkbenchExtras;
  retry?: Partial<RetryPolicy>;
  /** For a program that can do nothing without its model: if it calls none, it failed, whatever its status. */
  mustCallModel?: boolean;
}

const MAX_OUTPUT_BYTES = 256 * 1024;
const CALL_ID = 'command';
/** The longest that a timer can wait. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
/** The shell's exit status for a program that it cannot find. */
const NOT_FOUND_STATUS = 127;

/** Runs one program in the sandbox as the agent. `prepare` sets the sandbox up and says what to start. */
export async function runProgram(
  job: AgentJob,
  { endpoint, textOnly, extras, retry, mustCallModel }: ProgramOptions,
  prepare: (setting: ProgramSetting) => Promise<Launch>,
): Promise<AgentStop> {
  job.transcript.addUserStep(job.instruction);
  job.signal.throwIfAborted();
  const { sandbox, env, browser } = await job.workbench(extras);
  const mcp = browser && (await serveBrowserTools(browser, { textOnly }));
  let proxy: ModelProxy | undefined;
  try {
    if (mcp) await sandbox.admitPort(mcp.port);
    if (endpoint) {
      // The proxy is slow to load, and most commands never call a model.
      const { ModelProxy } = await import('./proxy/proxy.js');
      proxy = await ModelProxy.start(job, endpoint, retry);
      await sandbox.admitPort(proxy.port);
    }
    const launch = await prepare({ sandbox, mcpUrl: mcp?.url, model: proxy?.access() });
    const result = await runCommand(sandbox, launch.command, {
      env: {
        ...env,
        PAYGYM_INSTRUCTION_FILE: INSTRUCTION_FILE,
        ...(mcp && { PAYGYM_MCP_URL: mcp.url }),
        ...launch.env,
      },
      input: launch.input,
      // The proxy keeps the time, because it gives back what the provider's errors took.
      timeoutMs: proxy ? NO_TIMEOUT_MS : job.limits.timeMs,
      maxOutputBytes: MAX_OUTPUT_BYTES,
      signal: proxy ? AbortSignal.any([job.signal, proxy.begin()]) : job.signal,
    });
    const stop = stopOf(result, sandbox, mustCallModel && !proxy?.wasCalled);
    if (proxy) {
      const settled = proxy.close();
      // What the program left running must not work on while its last calls are settled.
      if (!sandbox.endedBecause) await sandbox.killAll();
      await settled;
    }
    recordOutput(job.transcript, launch, result);
    job.signal.throwIfAborted();

    // A browser that would not start is not the agent's failure.
    if (browser?.fault) throw browser.fault;
    return proxy?.conclude(stop) ?? stop;
  } finally {
    mcp?.close();
    await proxy?.close();
  }
}

function recordOutput(transcript: Transcript, { command }: Launch, { stdout, stderr }: CommandResult): void {
  const [program = '', flag, script] = command;
  const input = { command: program === 'sh' && flag === '-c' && command.length === 3 ? script : command };
  transcript.addAgentStep({ message: '', toolCalls: [{ id: CALL_ID, name: basename(program), input }] });
  transcript.addToolResult(CALL_ID, stderr ? `${stdout}\n[stderr]\n${stderr}` : stdout);
}

function stopOf(result: CommandResult, { endedBecause }: Sandbox, didNothing = false): AgentStop {
  if (result.timedOut) return { stoppedBy: 'time' };
  if (result.code === 0 && !didNothing) return { stoppedBy: 'agent' };
  const detail = endedBecause ? `The sandbox ended: ${endedBecause}` : describeFailure(result);
  return { stoppedBy: 'error', detail };
}

function describeFailure({ code, signal, stderr }: CommandResult): string {
  const ending = code === null ? `was killed by ${signal}` : `exited with status ${code}`;
  const lastLine = stderr.trim().split('\n').at(-1)?.slice(-300);
  const hint =
    code === NOT_FOUND_STATUS ? " (the sandbox sees the workspace and the system's programs only)" : '';
  return `The command ${ending}${lastLine ? `: ${lastLine}` : ''}${hint}`;
}
