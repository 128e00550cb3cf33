import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { cacheDirectory, packageRoot } from '../../src/support/paths.js';

const QUESTION = /\[q\]uit\? |\(optional\): /g;

/** An answer, or something to do while the question waits, which then gives the answer. */
type Answer = string | (() => Promise<string>);

/** Runs `review` on a real terminal, and types each answer once its question is there. */
export async function reviewInTerminal(pack: string, answers: Answer[], env: Record<string, string> = {}) {
  const terminal = execa('script', ['-qec', '"$NODE" "$MAIN" review --as "Test Reviewer"', '/dev/null'], {
    cwd: pack,
    env: {
      TERM: 'xterm',
      NODE: process.execPath,
      MAIN: join(packageRoot, 'dist/src/cli/main.js'),
      PAYGYM_CACHE: cacheDirectory(),
      ...env,
    },
    reject: false,
  });
  let raw = '';
  let answered = 0;
  for await (const chunk of terminal.iterable({ binary: true })) {
    raw += Buffer.from(chunk).toString();
    if ((raw.match(QUESTION)?.length ?? 0) === answered) continue;
    const answer = answers[answered++] ?? 'q';
    terminal.stdin.write(`${typeof answer === 'string' ? answer : await answer()}\r`);
  }
  return { raw, screen: stripVTControlCharacters(raw), exitCode: (await terminal).exitCode };
}

export async function replaceIn(path: string, find: string | RegExp, replacement: string): Promise<void> {
  await writeFile(path, (await readFile(path, 'utf8')).replace(find, replacement));
}
