import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CANARY } from '../../src/contract/canary.js';
import { readJson } from '../support/cli.js';
import { checkOf, doorPack, draft, draftPath, NO_CODE, submission, submits, wrongCode } from './door-pack.js';

import { reviewInTerminal } from './terminal.js';

test('draft rejects a check that cannot fail or fails the reference, and keeps a good one for review', async () => {
  const pack = await doorPack();
  const cannotFail = { ...NO_CODE, check: checkOf("check.expect(true, { expected: 'x', happened: 'y' });") };
  const failsReference = submission(checkOf("await expectStatus(check, '/back', 418);"), '404', '200');
  const turns = {
    'wrong-code': [
      { toolCalls: [{ name: 'read_file', input: { path: 'reference/door.cjs' } }] },
      submits(wrongCode()),
    ],
    'no-code': [submits(cannotFail)],
    'other-path': [submits(failsReference)],
  };
  const { stdout, stderr, exitCode, requests } = await draft(pack, turns, ['--json', '--out', 'talks']);

  expect(JSON.parse(stdout).requirements, stderr).toMatchObject([
    { requirement: 'wrong-code', outcome: 'kept', draft: 'wrong-code', rejections: [] },
    { requirement: 'no-code', outcome: 'rejected', rejections: [{ kind: 'cannot-fail' }] },
    { requirement: 'other-path', outcome: 'rejected', rejections: [{ kind: 'fails-the-reference' }] },
  ]);
  expect(exitCode).toBe(1);
  const firstPrompt = JSON.stringify(requests[0]?.body);
  for (const shown of ['Try a random word.', 'function expectStatus', 'interface Check<World>']) {
    expect(firstPrompt).toContain(shown);
  }
  expect(requests[1]?.toolResults[0]).toContain("code !== 'sesame'");
  expect(requests.at(-1)?.toolResults[0]).toContain('happened: status 404');
  expect(await readdir(join(pack, 'talks'))).toHaveLength(3);

  expect(await readdir(join(pack, 'lock/drafts'))).toEqual(['wrong-code']);
  for (const file of ['check.ts', 'draft.yaml', 'record.json']) {
    const text = await readFile(draftPath(pack, 'wrong-code', file), 'utf8');
    expect(text).toContain(CANARY);
    expect(text).not.toContain(pack);
  }
  expect(await readJson(draftPath(pack, 'wrong-code', 'record.json'))).toMatchObject({
    draftedBy: 'compatible/scripted',
    trial: {
      observations: [
        { solution: 'reference', seed: 0, status: 'pass' },
        { solution: 'mutant', seed: 0, status: 'fail', happened: 'status 200', beside: ['opens'] },
        { solution: 'reference', seed: 1, status: 'pass' },
        { solution: 'mutant', seed: 1, status: 'fail' },
        { solution: 'reference', seed: 2, status: 'pass', beside: ['opens'] },
        { solution: 'mutant', seed: 2, status: 'fail' },
        ...[0, 1, 2].map((seed) => ({ solution: 'starter', seed, status: 'fail' })),
      ],
    },
  });

  const again = await draft(pack, {}, ['--requirement', 'Wrong-Code']);
  expect(again.stderr).toContain('wrong-code has a draft already');
  expect(again.requests).toEqual([]);

  const { screen } = await reviewInTerminal(pack, ['a']);
  expect(screen).toMatch(
    /A wrong code is refused with 403[\s\S]*On the mutant, seed 0, it fails[\s\S]*1 accepted/,
  );
  expect((await readJson(draftPath(pack, 'wrong-code', 'record.json'))).review).toMatchObject({
    decision: 'accepted',
    by: 'Test Reviewer',
  });
});
