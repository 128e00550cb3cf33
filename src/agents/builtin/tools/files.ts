// These run inside the sandbox, where a link or a path with .. cannot lead to the host's files.
import { posix } from 'node:path';
import { z } from 'zod';
import { plural } from '../../../support/text.js';
import type { AgentJob } from '../../agent.js';
import { MAX_PAGE_LENGTH, pageArguments, pageOf } from './page.js';
import { runScript } from './script.js';
import { defineTool, type Tool } from './tool.js';

/** Not bounded by the agent's time, so that the limit never leaves a file half written. */
const TIMEOUT_MS = 30_000;
const MAX_EDIT_BYTES = 2 * 1024 * 1024;
/** More than a page, however many bytes its characters take. */
const READ_BYTES = 4 * MAX_PAGE_LENGTH;

/** Refuses folders, and devices and pipes, which may never end. */
const REFUSE_IRREGULAR = 'if [ -e "$1" ] && [ ! -f "$1" ]; then echo "not a regular file" >&2; exit 1; fi';
const OPEN = `${REFUSE_IRREGULAR}; [ -e "$1" ] || { echo "no such file" >&2; exit 1; }; exec < "$1"`;
const READ_FROM_LINE = `${OPEN}; tail -n "+$2" | head -c ${READ_BYTES}`;
const READ_AS_BASE64 = `${OPEN}; head -c ${MAX_EDIT_BYTES + 1} | base64`;
const WRITE = `${REFUSE_IRREGULAR}; mkdir -p -- "$2" && cat > "$1"`;

const pathArgument = z.string().min(1).describe('Relative to the workspace, or absolute.');

export const readFile: Tool = defineTool({
  name: 'read_file',
  description: 'Reads a text file. A long one comes in parts.',
  schema: z.object({ path: pathArgument, ...pageArguments }),
  async run({ path, start_line: startLine = 1, line_count: lineCount }, { job }) {
    const text = await runOnFile(job, READ_FROM_LINE, [path, String(startLine)]);
    if (text.includes('\0')) throw new Error(`${path} is not a text file.`);
    return pageOf(text, startLine, lineCount);
  },
});

export const writeFile: Tool = defineTool({
  name: 'write_file',
  description: 'Creates a file, and any folders above it, or replaces all of its content.',
  schema: z.object({ path: pathArgument, content: z.string() }),
  async run({ path, content }, { job }) {
    const data = Buffer.from(content);
    await write(job, path, data);
    return `Wrote ${plural(data.length, 'byte')} to ${path}.`;
  },
});

export const editFile: Tool = defineTool({
  name: 'edit_file',
  description: 'Replaces exact text in a file. The text must occur once, unless replace_all is set.',
  schema: z.object({
    path: pathArgument,
    old_text: z.string().min(1),
    new_text: z.string(),
    replace_all: z.boolean().optional(),
  }),
  async run({ path, old_text: oldText, new_text: newText, replace_all: replaceAll }, { job }) {
    const data = Buffer.from(await runOnFile(job, READ_AS_BASE64, [path]), 'base64');
    if (data.length > MAX_EDIT_BYTES) throw new Error(`${path} is too large to edit here. Use the shell.`);

    const parts = asBytes(data).split(asBytes(oldText));
    const matches = parts.length - 1;
    if (matches === 0) {
      const hint = data.includes('\r\n') ? ' Its lines end in \\r\\n.' : '';
      throw new Error(
        `old_text does not occur in ${path}. It must match exactly, white space included.${hint}`,
      );
    }
    if (matches > 1 && !replaceAll) {
      throw new Error(
        `old_text occurs ${matches} times in ${path}. Include more around it, or set replace_all.`,
      );
    }
    await write(job, path, Buffer.from(parts.join(asBytes(newText)), 'latin1'));
    return `Made ${plural(matches, 'replacement')} in ${path}.`;
  },
});

/** One character for each byte, so that an edit keeps the rest of a file intact even if it is not UTF-8. */
function asBytes(content: string | Buffer): string {
  return Buffer.from(content).toString('latin1');
}

async function write(job: AgentJob, path: string, data: Buffer): Promise<void> {
  await runOnFile(job, WRITE, [path, posix.dirname(path)], data);
}

async function runOnFile(
  job: AgentJob,
  script: string,
  values: readonly [path: string, ...rest: string[]],
  input?: Buffer,
): Promise<string> {
  const options = { input, timeoutMs: TIMEOUT_MS, maxOutputBytes: 2 * MAX_EDIT_BYTES };
  const { code, stdout, stderr, timedOut } = await runScript(job, script, values, options);
  if (code === 0) return stdout;
  const cause = timedOut ? 'timed out' : stderr.trim() || 'failed';
  throw new Error(`${values[0]}: ${cause}`);
}
