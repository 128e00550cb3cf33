import { execFile, spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Reviewer } from '../drafts/review/session.js';
import { visibleLine } from '../drafts/visible.js';
import { UsageError } from '../support/errors.js';
import { createPalette } from '../support/palette.js';
import { Interrupted } from './interrupt.js';
import { announce, print, useColor } from './output.js';

const MAX_NAME_LENGTH = 200;
/** What was typed before a question appeared is read in this time, and dropped: it must not accept an unseen draft. */
const TYPE_AHEAD_MS = 50;

export function terminalReviewer(name: string, signal: AbortSignal): Reviewer {
  return {
    name,
    palette: createPalette({ color: useColor() }),
    show: print,
    ask: (question) => ask(question, signal),
    edit,
  };
}

/** The name that was given, or else the one that git has for this folder. */
export async function reviewerName(given: string | undefined, folder: string): Promise<string> {
  const fromGit = (): Promise<string> =>
    promisify(execFile)('git', ['config', 'user.name'], { cwd: folder }).then(
      ({ stdout }) => stdout,
      () => '',
    );
  const name = (given ?? (await fromGit())).trim();
  if (name === '')
    throw new UsageError('The record names the reviewer. Add --as "YOUR NAME", or set git\'s user.name.');
  if (name.length <= MAX_NAME_LENGTH && visibleLine(name) === name) return name;
  throw new UsageError(
    `A reviewer's name is one line of at most ${MAX_NAME_LENGTH} visible characters. Give one with --as.`,
  );
}

/** The terminal is held only for the question, so that an editor, and Ctrl-C during a trial, have it otherwise. */
async function ask(question: string, signal: AbortSignal): Promise<string | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt: '', signal });
  let isInterrupted = false;
  terminal.on('SIGINT', () => {
    isInterrupted = true;
    terminal.close();
  });
  const closed = new Promise<undefined>((resolve) => terminal.once('close', () => resolve(undefined)));
  const answered = (): Promise<string> => new Promise((resolve) => terminal.question(question, resolve));
  const isOpen = await Promise.race([closed, delay(TYPE_AHEAD_MS, true)]);
  const answer = isOpen ? await Promise.race([closed, answered()]) : undefined;
  terminal.close();
  if (answer === undefined) print('');
  if (isInterrupted || signal.aborted) throw new Interrupted();
  return answer;
}

async function edit(path: string): Promise<void> {
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  // As git runs it: the setting may hold arguments, and the path is never read by the shell.
  const { status } = spawnSync('sh', ['-c', `${editor} "$@"`, 'editor', path], { stdio: 'inherit' });
  if (status !== 0) announce(`The editor, ${editor}, failed. Set VISUAL or EDITOR to the one that you use.`);
}
