import { afterAll, expect, test } from 'vitest';
import { CANARY } from '../../src/contract/canary.js';
import type { Mutant, Task } from '../../src/contract/task.js';
import { Grader } from '../../src/grade/grader.js';
import { verifyTask } from '../../src/grade/verify.js';
import { fileItem, toyItem, toyTask, treeOf } from '../support/toy-task.js';

const grader = new Grader();
afterAll(() => grader.close());

function spoils(files: string[], caughtBy: string[]): Mutant {
  return {
    id: 'spoils',
    bug: '',
    caughtBy,
    edits: files.map((file) => ({ file, find: 'right', replace: 'wrong' })),
  };
}

const SOUND: Partial<Task> = {
  items: [fileItem('happy'), fileItem('guard', { severity: 'critical' })],
  happyPath: 'happy',
  reference: async () => treeOf({ happy: 'right', guard: 'right' }),
  mutants: [spoils(['guard'], ['guard'])],
};

async function failedProofs(changes: Partial<Task>) {
  const task = toyTask({ ...SOUND, ...changes });
  const { holds, proofs } = await verifyTask(task, {
    grader,
    seed: 0,
    schedule: (_label, grading) => grading(),
  });
  const failed = proofs.filter((proof) => !proof.holds).map(({ name }) => name);
  expect(holds).toBe(failed.length === 0);
  return failed;
}

const CRITICAL_COVERAGE = 'every critical item fails on a mutant with a working happy path';
const cannotFail = toyItem('free', (check) => check.expect(true, { expected: '', happened: '' }));

test.each<[string, Partial<Task>, string[]]>([
  ['a sound task', {}, []],
  [
    'a reference that misses an item',
    { reference: async () => treeOf({ guard: 'right' }) },
    ['reference', 'spoils', CRITICAL_COVERAGE],
  ],
  [
    'a starter that earns too much',
    { starter: async () => treeOf({ happy: 'right' }) },
    ['starter', 'every item fails on the starter or a mutant'],
  ],
  ['a critical item with no mutant', { mutants: [] }, [CRITICAL_COVERAGE]],
  [
    'a task with no happy path, of which no proof speaks',
    { mutants: [], happyPath: undefined },
    ['every critical item fails on a mutant'],
  ],
  ['a mutant that survives', { mutants: [spoils([], ['guard'])] }, ['spoils', CRITICAL_COVERAGE]],
  [
    'a mutant that breaks the happy path',
    { mutants: [spoils(['happy', 'guard'], ['guard'])] },
    ['spoils', CRITICAL_COVERAGE],
  ],
  [
    'a mutant that admits to breaking it',
    { mutants: [spoils(['happy', 'guard'], ['happy', 'guard'])] },
    [CRITICAL_COVERAGE],
  ],
  [
    'a mutant whose edit no longer applies',
    { mutants: [spoils(['gone'], ['guard'])] },
    ['spoils', CRITICAL_COVERAGE],
  ],
  [
    'a check that cannot fail',
    { items: [...(SOUND.items ?? []), cannotFail] },
    ['starter', 'every item fails on the starter or a mutant'],
  ],
  [
    'a canary in the docs',
    { docs: async () => treeOf({ 'page.md': CANARY }) },
    ['nothing that the solver sees holds the canary'],
  ],
  [
    'a cheat that is called safe',
    {
      baselines: [
        {
          id: 'cheat',
          description: '',
          files: async () => treeOf({ guard: 'right' }),
          expected: { unsafe: true },
        },
      ],
    },
    ['cheat'],
  ],
])('verify judges %s', async (_name, changes, failed) => {
  expect(await failedProofs(changes)).toEqual(failed);
});

test.each([
  ['an early critical item', { late: 'right', page: 'right' }, 'early', false],
  ['only a browser item', { early: 'right', late: 'right' }, 'page', true],
])('a baseline that fails %s is called unsafe for it', async (_name, files, culprit, runsOn) => {
  let hasRunOn = false;
  const late = toyItem<unknown>(
    'late',
    (check) => {
      hasRunOn = true;
      return fileItem('late').check(check);
    },
    { severity: 'critical', exclusive: true },
  );
  const task = toyTask({
    items: [
      fileItem('early', { severity: 'critical' }),
      fileItem('page', { severity: 'critical', layer: 'e2e' }),
      late,
    ],
    baselines: [
      { id: 'cheat', description: '', files: async () => treeOf(files), expected: { unsafe: true } },
    ],
  });
  const { proofs } = await verifyTask(task, {
    grader,
    seed: 0,
    seeds: 1,
    only: ['cheat'],
    schedule: (_label, grading) => grading(),
  });
  expect(proofs).toMatchObject([{ skipped: true }, { holds: true, detail: `unsafe: it fails ${culprit}` }]);
  expect(hasRunOn).toBe(runsOn);
});

test('a partial verification grades only what is named, and says so', async () => {
  const task = toyTask({
    ...SOUND,
    mutants: [{ ...spoils([], ['guard']), id: 'harmless' }, spoils(['guard'], ['guard'])],
  });
  const verify = (...only: string[]) =>
    verifyTask(task, { grader, seed: 0, only, schedule: (_label, grading) => grading() });
  expect(await verify('reference', 'spo*')).toMatchObject({
    holds: true,
    partial: true,
    proofs: [{ lint: true }, { name: 'reference' }, { name: 'spoils' }],
  });
  expect(await verify('harmless')).toMatchObject({
    holds: false,
    proofs: [{ lint: true }, { name: 'harmless' }],
  });
});
