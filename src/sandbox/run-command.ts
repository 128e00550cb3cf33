import { finished } from 'node:stream/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { CappedOutput } from './capped-output.js';
import type { Environment, Exit, Sandbox } from './sandbox.js';

export interface CommandOptions {
  timeoutMs: number;
  env?: Environment;
  input?: string | Buffer;
  /** For each of stdout and stderr. The middle of anything longer is left out, and the text says so. */
  maxOutputBytes?: number;
  /** Aborting kills the command; the result is still returned. */
  signal?: AbortSignal;
}

export interface CommandResult extends Exit {
  stdout: string;
  stderr: string;
  truncated: boolean;
  timedOut: boolean;
}

const DEFAULT_MAX_OUTPUT_BYTES = 256 * 1024;
/** A child left running in the background holds the output open for ever, so stop waiting once it falls quiet. */
const OUTPUT_GRACE_MS = 250;
const MAX_GRACE_PERIODS = 8;

/** Runs one command to its end, within a time limit and an output cap. */
export async function runCommand(
  sandbox: Sandbox,
  command: readonly string[],
  options: CommandOptions,
): Promise<CommandResult> {
  const child = sandbox.spawn(command, options.env);
  const stdout = new CappedOutput(options.maxOutputBytes ?? DEFAULT_MAX_OUTPUT_BYTES);
  const stderr = new CappedOutput(options.maxOutputBytes ?? DEFAULT_MAX_OUTPUT_BYTES);
  let chunks = 0;
  const collectInto = (output: CappedOutput) => (chunk: Buffer) => {
    chunks += 1;
    output.write(chunk);
  };
  child.stdout.on('data', collectInto(stdout));
  child.stderr.on('data', collectInto(stderr));
  const drained = Promise.allSettled([
    finished(child.stdout, { writable: false }),
    finished(child.stderr, { writable: false }),
  ]);
  child.stdin.end(options.input);

  let timedOut = false;
  const kill = (): void => child.kill();
  const timer = setTimeout(() => {
    timedOut = true;
    kill();
  }, options.timeoutMs);
  options.signal?.addEventListener('abort', kill);
  if (options.signal?.aborted) kill();
  const exit = await child.exited;
  clearTimeout(timer);
  options.signal?.removeEventListener('abort', kill);

  for (let period = 0; period < MAX_GRACE_PERIODS; period++) {
    const chunksBefore = chunks;
    const ended = await Promise.race([drained, delay(OUTPUT_GRACE_MS, undefined, { ref: false })]);
    // A busy event loop can fire the timer before it reads output that is already waiting.
    await new Promise(setImmediate);
    if (ended || chunks === chunksBefore) break;
  }
  return {
    ...exit,
    stdout: stdout.text(),
    stderr: stderr.text(),
    truncated: stdout.truncated || stderr.truncated,
    timedOut,
  };
}
