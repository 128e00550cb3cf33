import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cacheDirectory, packageRoot } from '../../src/support/paths.js';
import { onlyAttempt, paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import {
  doorPack,
  draft,
  draftPath,
  NO_CODE,
  OTHER_PATH,
  submits,
  TASK,
  WRONG_CODE_BODY,
  writeFiles,
  wrongCode,
} from './door-pack.js';

const QUESTION = /\[q\]uit\? |\(optional\): /g;

/** An answer, or something to do while the question waits, which then gives the answer. */
type Answer = string | (() => Promise<string>);

/** Runs `review` on a real terminal, and types each answer once its question is there. */
async function reviewInTerminal(pack: string, answers: Answer[], env: Record<string, string> = {}) {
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

async function replaceIn(path: string, find: string | RegExp, replacement: string): Promise<void> {
  await writeFile(path, (await readFile(path, 'utf8')).replace(find, replacement));
}

test('a reviewer accepts, edits and rejects in a terminal, and only what is accepted scores', async () => {
  const pack = await doorPack();
  const solution = join(await scratchFolder(), 'solution');
  await paygym(['start', TASK, solution, '--reference'], { cwd: pack });
  const grade = async () => {
    const { stdout, stderr } = await paygym(['grade', TASK, solution, '--json'], { cwd: pack });
    const result = JSON.parse(stdout);
    return { ...result, stderr, ids: result.items.map(({ id }: { id: string }) => id) };
  };
  const undrafted = await grade();
  const sly = {
    ...wrongCode(`check.step('\\u001b[2J\\u202e'); ${WRONG_CODE_BODY}`),
    title: 'It \u001b[8mrefuses.',
  };
  await draft(pack, {
    'no-code': [submits(NO_CODE)],
    'other-path': [submits(OTHER_PATH)],
    'wrong-code': [submits(sly)],
  });
  expect(await grade()).toMatchObject({ ids: ['opens'], taskDigest: undrafted.taskDigest, safe: null });

  // Its first edit breaks the check, and its second mends it.
  const tools = await scratchFolder();
  await writeFiles(tools, { 'edit.sh': `sed -i -e 's/418/403/;t' -e 's/guess.*403/hunch\\x27, 418/' "$1"` });
  const answers = ['a', 'r', 'Too narrow.', 'e', 'a', 'e', 'accept'];
  const { raw, screen, exitCode } = await reviewInTerminal(pack, answers, { VISUAL: `sh ${tools}/edit.sh` });

  for (const shown of [
    'A missing code is refused with 400.',
    "│   await expectStatus(check, '/open', 400);",
    "+  if (!code) return [200, 'no code'];",
    'On the mutant, seed 0, it fails, with the happy path passing.',
    'On the reference, seed 2, it passes, with 2 other checks passing.',
    'Title: It <U+001B>[8mrefuses.',
    'sent: <U+001B>[2J<U+202E>',
    'It cannot be accepted, fails the reference',
    '2 accepted, 1 rejected, 0 waiting.',
  ]) {
    expect(screen).toContain(shown);
  }
  for (const obeyed of ['\u001b[8m', '\u001b[2J', '\u202e']) expect(raw).not.toContain(obeyed);
  expect(exitCode).toBe(0);

  const accepted = await grade();
  const origin = {
    draftedBy: 'compatible/scripted',
    acceptedBy: 'Test Reviewer',
    acceptedAt: expect.any(String),
  };
  expect(accepted.items).toMatchObject([
    { id: 'opens' },
    { id: 'no-code', status: 'pass', origin: { ...origin, edited: false } },
    {
      id: 'wrong-code',
      origin: { ...origin, edited: true },
      evidence: { sent: [expect.any(String), 'GET /open?code=hunch'] },
    },
  ]);
  expect(accepted.items[0].origin).toBeUndefined();
  expect(accepted.taskDigest).not.toBe(undrafted.taskDigest);

  const [verified, , redrafted] = await Promise.all([
    paygym(['verify'], { cwd: pack }),
    paygym(['run', '--agent', 'reference', '--out', 'runs/a'], { cwd: pack }),
    draft(pack, {}),
  ]);
  expect(verified.stdout).toContain('mutants caught: 2 of 2');
  expect(verified.stdout).toMatch(
    /wrong-code.*drafted by compatible\/scripted, edited, and accepted by Test Reviewer/,
  );
  expect(
    (await readJson(await onlyAttempt(join(pack, 'runs/a')), 'result.json')).items[1].origin,
  ).toMatchObject(origin);
  expect(JSON.stringify(redrafted.requests[0]?.body)).toContain('rejected an earlier draft: Too narrow.');

  await appendFile(draftPath(pack, 'no-code', 'check.ts'), '// A later edit.\n');
  const withdrawn = await grade();
  expect(withdrawn.ids).toEqual(['opens', 'wrong-code']);
  expect(withdrawn.stderr).toMatch(/"no-code" .* has changed since it was accepted/);
  const listing = await paygym(['review', '--json'], { cwd: pack });
  expect(JSON.parse(listing.stdout)).toMatchObject([
    { id: 'no-code', state: 'withdrawn' },
    { id: 'other-path', state: 'rejected', review: { by: 'Test Reviewer', note: 'Too narrow.' } },
    { id: 'wrong-code', state: 'accepted', edited: true },
  ]);

  const changeWhileShown = async (): Promise<string> => {
    await replaceIn(draftPath(pack, 'no-code', 'check.ts'), 'A later edit', 'An unseen edit');
    return 'a';
  };
  const second = await reviewInTerminal(pack, [changeWhileShown, 's']);
  expect(second.screen).toMatch(
    /nothing was accepted[\s\S]*An unseen edit[\s\S]*0 accepted, 0 rejected, 1 waiting/,
  );
}, 300_000);
