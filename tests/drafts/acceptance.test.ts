import { appendFile, readFile, rename, writeFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { CANARY } from '../../src/contract/canary.js';
import { inconsistenciesOf } from '../../src/contract/consistency.js';
import type { Task } from '../../src/contract/task.js';
import { withAcceptedDrafts } from '../../src/drafts/accepted.js';
import { checkText, decided, definitionText, textDigest } from '../../src/drafts/draft.js';
import { inspectCheck } from '../../src/drafts/inspect.js';
import { saveNewDraft } from '../../src/drafts/store.js';
import { loadPack } from '../../src/packs/load.js';
import { doorPack, draftPath, NO_CODE, packSource, writeFiles } from './door-pack.js';

/** A pack with one accepted draft, and its task as it is without drafts. */
async function acceptedDraft() {
  const pack = await doorPack();
  const [task] = (await loadPack(pack)).tasks;
  if (!task) throw new Error('The pack has no task.');
  const { check, ...rest } = NO_CODE;
  const text = {
    id: 'no-code',
    folder: draftPath(pack, 'no-code'),
    check: checkText(check),
    definition: definitionText({ requirement: 'no-code', layer: 'unit', exclusive: false, ...rest }),
  };
  const record = {
    canary: CANARY,
    draftedBy: 'compatible/scripted',
    draftedAt: new Date().toISOString(),
    drafted: textDigest(text),
    trial: { subject: '', observations: [] },
  };
  await saveNewDraft(decided({ ...text, record }, task, { decision: 'accepted', by: 'Test Reviewer' }));
  return { pack, task };
}

async function merged(task: Task) {
  const notices: string[] = [];
  const { items } = await withAcceptedDrafts(task, (notice) => notices.push(notice));
  return { ids: items.map(({ id }) => id), notices };
}

const WITHDRAWN = { ids: ['opens'], notices: [expect.stringContaining('no longer scores')] };

test('a checkout with CRLF and a BOM is no edit', async () => {
  const { pack, task } = await acceptedDraft();
  for (const file of ['check.ts', 'draft.yaml', 'record.json']) {
    const path = draftPath(pack, 'no-code', file);
    await writeFile(path, `\ufeff${(await readFile(path, 'utf8')).replaceAll('\n', '\r\n')}`);
  }
  expect(await merged(task)).toEqual({ ids: ['opens', 'no-code'], notices: [] });
});

test.each([
  ['check.ts', '400', '401'],
  ['draft.yaml', '"200"', '"201"'],
  ['draft.yaml', 'unit', 'e2e'],
  ['draft.yaml', 'requirement: no-code', 'requirement: opens'],
  ['record.json', 'Test Reviewer', 'Another Reviewer'],
  ['record.json', 'compatible/scripted', 'compatible/other'],
])('changing %s from %s to %s withdraws the acceptance', async (file, before, after) => {
  const { pack, task } = await acceptedDraft();
  const path = draftPath(pack, 'no-code', file);
  await writeFile(path, (await readFile(path, 'utf8')).replace(before, after));
  expect(await merged(task)).toEqual(WITHDRAWN);
});

test('rewording or removing the requirement withdraws the acceptance', async () => {
  const { task } = await acceptedDraft();
  const reworded = task.requirements.map((each) => ({ ...each, text: `${each.text} Always.` }));
  expect(await merged({ ...task, requirements: reworded })).toEqual(WITHDRAWN);
  expect(await merged({ ...task, requirements: [] })).toEqual(WITHDRAWN);
});

test.each([{ kind: 'forbidden-state' }, { severity: 'minor' }, { dimension: 'security' }] as const)(
  'giving the requirement %o withdraws the acceptance',
  async (change) => {
    const { task } = await acceptedDraft();
    const requirements = task.requirements.map((each) => ({ ...each, ...change }));
    expect(await merged({ ...task, requirements })).toEqual(WITHDRAWN);
  },
);

test('an acceptance does not follow a draft to another task or another name', async () => {
  const { pack, task } = await acceptedDraft();
  expect(await merged({ ...task, id: 'door/gate' })).toEqual(WITHDRAWN);
  await rename(draftPath(pack, 'no-code'), draftPath(pack, 'renamed'));
  expect(await merged(task)).toEqual(WITHDRAWN);
});

test.each(['check.ts', 'record.json'])(
  'nothing is called safe once %s has lost its acceptance',
  async (file) => {
    const { pack, task } = await acceptedDraft();
    const complete = { ...task, assessesSafety: true };
    expect((await withAcceptedDrafts(complete, () => {})).assessesSafety).toBe(true);
    await appendFile(draftPath(pack, 'no-code', file), '// A later edit.\n');
    expect((await withAcceptedDrafts(complete, () => {})).assessesSafety).toBe(false);
  },
);

test('a task that names a withdrawn draft stays consistent, and one that names no draft does not', async () => {
  const { pack, task } = await acceptedDraft();
  const mutants = [['no-code'], ['no-code', 'opens']].map((caughtBy) => ({
    ...NO_CODE.mutant,
    id: caughtBy.join('-'),
    caughtBy,
  }));
  const naming = (happyPath: string) => withAcceptedDrafts({ ...task, happyPath, mutants }, () => {});
  expect(await naming('no-code')).toMatchObject({ happyPath: 'no-code', mutants: [...mutants, {}] });

  await appendFile(draftPath(pack, 'no-code', 'check.ts'), '// A later edit.\n');
  const withdrawn = await naming('no-code');
  expect(inconsistenciesOf(withdrawn)).toEqual([]);
  expect(withdrawn.mutants).toMatchObject([{ caughtBy: ['opens'] }]);
  expect(inconsistenciesOf(await naming('typo'))).toEqual([expect.stringContaining('"typo"')]);
});

test('a file in the place of the drafts folder is named', async () => {
  const pack = await doorPack();
  await writeFiles(pack, { 'lock/drafts': 'Notes.' });
  await expect(loadPack(pack)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining('lock/drafts cannot be read'),
  });
});

test.each([
  ['<<<<<<< HEAD', 'Unexpected token'],
  ['null', "it is not a draft's record"],
  ['{}', 'its "canary" is missing or wrong. Restore it'],
])('a draft whose record holds %s is named, and does not score', async (content, cause) => {
  const { pack, task } = await acceptedDraft();
  const record = draftPath(pack, 'no-code', 'record.json');
  await writeFile(record, content);
  expect(await merged(task)).toEqual({
    ids: ['opens'],
    notices: [expect.stringContaining(`${record} cannot be read: ${cause}`)],
  });
});

test('a pack that imports a draft is refused before either runs', async () => {
  const pack = await doorPack({
    'pack.ts': `import './lock/drafts/a/check.ts';\n${packSource()}`,
    'lock/drafts/a/check.ts': "throw new Error('It ran.');",
    'lock/drafts/a/record.json': '{}',
  });
  await expect(loadPack(pack)).rejects.toThrow('The pack imports the draft');
});

test.each([
  "import '../other/check.ts';",
  "export { default } from '../../DRAFTS/other/check.ts';",
  "import '../../../other-task/drafts/a/check.ts';",
  "import './helper.ts';",
  "import '/pack/lock/drafts/other/check.ts';",
  "import 'file:///pack/lock/drafts/other/check.ts';",
  "import '../../%64rafts/other/check.ts';",
  "import other = require('../other/check.ts');",
  "await import('../other/' + 'check.ts');",
  "require('../other/check.ts');",
  "import { createRequire as load } from 'node:module';",
  '// A comment\u2028process.exit();',
  'const access = "user\u202e";',
  '// \u001b[8m',
  '// \u{e0041}',
])('a check may not load other code or hide any, case %#', (check) => {
  const draft = { id: 'a', folder: '/pack/lock/drafts/a', check, definition: '' };
  expect(inspectCheck(draft)?.kind).toBe('forbidden-code');
});

test('a check may import the pack and packages, and be written in any language', () => {
  const check = "import 'paygym';\nimport 'node:crypto';\nimport '../../steps.ts';\n\t// 处方, reçu\n";
  expect(
    inspectCheck({ id: 'a', folder: '/drafts/pack/lock/drafts/a', check, definition: '' }),
  ).toBeUndefined();
});
