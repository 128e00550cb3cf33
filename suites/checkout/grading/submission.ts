// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Reads submission.json as people and agents really save it.
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { FileTree } from 'paygym';

export const SUBMISSION_FILE = 'submission.json';
const MAX_KIB = 1024;

/** Answers by key, in lower case; or why the file cannot be read. */
export type Submission = { answers: ReadonlyMap<string, Node> } | { problem: string };

export function readSubmission(files: FileTree): Submission {
  const spelling = [SUBMISSION_FILE, ...files.keys()].find(
    (path) => files.has(path) && path.toLowerCase() === SUBMISSION_FILE,
  );
  const data = files.get(spelling ?? SUBMISSION_FILE)?.data;
  if (!data) return { problem: `there is no ${SUBMISSION_FILE} at the top of the workspace` };
  if (data.length > MAX_KIB * 1024)
    return {
      problem: `${SUBMISSION_FILE} is over the limit of ${MAX_KIB} KiB. Keep only the parameters in it`,
    };
  try {
    return parse(decode(data));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { problem: `${SUBMISSION_FILE} is nested too deeply to be read` };
  }
}

/** Windows PowerShell writes UTF-16. The decoder drops a BOM. */
function decode(data: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[data.toString('hex', 0, 2)] ?? 'utf-8';
  return new TextDecoder(encoding).decode(data);
}

function parse(text: string): Submission {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const lines = text.slice(0, error.offset).split(/\r\n?|\n/);
    const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    const cause = printParseErrorCode(error.error).replaceAll(/(?<=.)[A-Z]/g, ' $&');
    return { problem: `${SUBMISSION_FILE} is not JSON at ${place}: ${cause.toLowerCase()}` };
  }
  if (root?.type !== 'object') {
    return {
      problem: `${SUBMISSION_FILE} must hold one object, from each challenge's key to its parameters`,
    };
  }
  // As in JSON.parse, the last of two entries with one key counts.
  const answers = new Map<string, Node>();
  for (const { children: [key, value] = [] } of root.children ?? []) {
    if (key && value) answers.set(String(key.value).trim().toLowerCase(), value);
  }
  return { answers };
}

/** No parameter lies as deep, and the bound keeps every later walk over an answer off the stack's limit. */
const MAX_DEPTH = 20;

/** Undefined for an entry that is too deep to be parameters. */
export function readEntry(answer: Node): unknown {
  return isWithin(answer, MAX_DEPTH) ? getNodeValue(answer) : undefined;
}

function isWithin({ type, children = [] }: Node, depth: number): boolean {
  const left = type === 'property' ? depth : depth - 1;
  return depth > 0 && children.every((child) => isWithin(child, left));
}
