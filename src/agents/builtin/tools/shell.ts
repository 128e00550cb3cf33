import { z } from 'zod';
import { runScript } from './script.js';
import { defineTool, type Tool } from './tool.js';

const DEFAULT_TIMEOUT_SECONDS = 120;
const MAX_TIMEOUT_SECONDS = 600;
const MAX_OUTPUT_BYTES = 30_000;

/** Models write bash, so use it where there is one. One stream keeps output and errors in their order. */
const RUN_IN_SHELL = 'exec "$(command -v bash || echo sh)" -c "$1" 2>&1';

export const shell: Tool = defineTool({
  name: 'shell',
  description:
    'Runs a bash command and returns its output and exit status. Each call starts afresh in the workspace. ' +
    'There is no internet access. A process started with & keeps running between calls; send its output to a file. ' +
    `Output beyond ${MAX_OUTPUT_BYTES} bytes loses its middle.`,
  schema: z.object({
    command: z.string().min(1),
    timeout_seconds: z
      .number()
      .positive()
      .optional()
      .describe(`${DEFAULT_TIMEOUT_SECONDS} by default, and at most ${MAX_TIMEOUT_SECONDS}.`),
  }),
  async run({ command, timeout_seconds: timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }, { job, clock }) {
    const timeoutMs = Math.min(timeoutSeconds * 1000, MAX_TIMEOUT_SECONDS * 1000, clock.leftMs());
    const result = await runScript(job, RUN_IN_SHELL, [command], {
      timeoutMs,
      maxOutputBytes: MAX_OUTPUT_BYTES,
    });

    let ending = result.code === null ? `killed by ${result.signal}` : `exit status ${result.code}`;
    if (result.timedOut) ending = `killed at the time limit of ${timeoutMs / 1000} s`;
    const output = `${result.stdout}${result.stderr}`.trimEnd();
    return output ? `${output}\n[${ending}]` : `[${ending}]`;
  },
});
