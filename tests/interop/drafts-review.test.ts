import { appendFile, cp } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  doorPack,
  draft,
  draftPath,
  NO_CODE,
  OPENS,
  OTHER_PATH,
  packSource,
  submits,
  TASK,
  WRONG_CODE_BODY,
  writeFiles,
  wrongCode,
} from '../drafts/door-pack.js';
import { replaceIn, reviewInTerminal } from '../drafts/terminal.js';
import { onlyAttempt, paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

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
});

test('a draft that is the happy path can be withdrawn, and reviewed again', async () => {
  const pack = await doorPack({ 'pack.ts': packSource('checks: [],') });
  await draft(pack, { opens: [submits(OPENS)] }, ['--requirement', 'opens']);
  await reviewInTerminal(pack, ['a']);
  await writeFiles(pack, { 'pack.ts': packSource("checks: [], happyPath: 'opens',") });
  await appendFile(draftPath(pack, 'opens', 'check.ts'), '// A later edit.\n');

  const { screen } = await reviewInTerminal(pack, ['a']);
  expect(screen).toMatch(/names the draft "opens"[\s\S]*1 accepted/);
  const drafted = await draft(pack, { 'no-code': [submits(NO_CODE)] }, ['--requirement', 'no-code']);
  expect(drafted.stdout, drafted.stderr).toContain('no-code: kept');
  const { trial } = await readJson(draftPath(pack, 'no-code', 'record.json'));
  expect(trial.observations[1]).toMatchObject({ solution: 'mutant', beside: ['opens'] });
});

test("a draft copied to another task is tried there, and is not shown with the first one's evidence", async () => {
  const second =
    "defineTask({ ...task, id: 'door/gate', folder: gate, checks: [], happyPath: undefined, sources: [gate], starter: task.reference })";
  const pack = await doorPack({
    'pack.ts': packSource()
      .replace('const task', "const gate = import.meta.dirname + '/gate';\nconst task")
      .replace('[task]', `[task, ${second}]`),
  });
  await cp(join(pack, 'lock/rubric.yaml'), join(pack, 'gate/rubric.yaml'));
  await cp(join(pack, 'lock/steps.ts'), join(pack, 'gate/steps.ts'));
  await draft(pack, { 'no-code': [submits(NO_CODE)] }, ['--requirement', 'no-code']);
  await cp(join(pack, 'lock/drafts'), join(pack, 'gate/drafts'), { recursive: true });
  await cp(draftPath(pack, 'no-code'), draftPath(pack, 'no-code copy'), { recursive: true });

  const { screen } = await reviewInTerminal(pack, ['s', 's', 's']);
  expect(screen).toMatch(
    /It holds[\s\S]*malformed: Its folder's name[\s\S]*of door\/gate[\s\S]*cannot be accepted, passes on the starter/,
  );
});

test('a draft is not accepted for a requirement that was reworded while it was shown', async () => {
  const pack = await doorPack();
  await draft(pack, { 'no-code': [submits(NO_CODE)] }, ['--requirement', 'no-code']);
  const reword = async (): Promise<string> => {
    await replaceIn(join(pack, 'lock/rubric.yaml'), 'A missing code', 'A missing or empty code');
    return 'a';
  };
  const { screen, exitCode } = await reviewInTerminal(pack, [reword, 'a']);

  expect(screen).toContain('has changed during this review');
  expect(exitCode).toBe(2);
  expect((await readJson(draftPath(pack, 'no-code', 'record.json'))).review).toBeUndefined();
});
