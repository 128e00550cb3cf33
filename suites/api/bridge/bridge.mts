// Calls a solution's functions for the grader: one JSON request a line on stdin, one answer a line on descriptor 3.
import { createWriteStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

export type Answer = { returned: unknown } | { raised: string } | { notPlain: string } | { missing: string };

/** From the task's stack. */
const LOADER = 'tsx';

function isPlain(value: unknown, depth = 0): boolean {
  if (depth > 100 || ['function', 'symbol', 'bigint'].includes(typeof value)) return false;
  if (typeof value !== 'object' || value === null) return true;
  const isData = Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
  return isData && Object.values(value).every((item) => isPlain(item, depth + 1));
}

/** The argument, if there is one, names the solution as compiled beforehand. The loader has the last word. */
async function load(): Promise<Record<string, unknown>> {
  const [, compiled] = process.argv;
  const quick = compiled && (await import(pathToFileURL(compiled).href).catch(() => undefined));
  if (quick) return quick;
  await import(LOADER);
  return import(pathToFileURL('solution.ts').href);
}

const solution = await load().catch((error: unknown) => String(error));

async function answer(name: string, args: unknown[]): Promise<Answer> {
  if (typeof solution === 'string') return { missing: solution };
  const exported = solution[name];
  if (typeof exported !== 'function') return { missing: `solution.ts exports no function ${name}` };
  try {
    // JSON has no `undefined`, which is how TypeScript leaves an argument out.
    const value = await exported(...args.map((arg) => arg ?? undefined));
    return isPlain(value) ? { returned: value ?? null } : { notPlain: String(value?.constructor?.name) };
  } catch (error) {
    return { raised: String(error) };
  }
}

const answers = createWriteStream('', { fd: 3 });
for await (const line of createInterface({ input: process.stdin })) {
  const { name, args } = JSON.parse(line);
  answers.write(`${JSON.stringify(await answer(name, args))}\n`);
}
