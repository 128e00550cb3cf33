import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { CANARY } from '../../src/contract/canary.js';
import { NoEvidence } from '../../src/contract/check.js';
import type { Task } from '../../src/contract/task.js';
import { Grader } from '../../src/grade/grader.js';
import { gradingsToVerify, type VerifyOptions, verifyTask } from '../../src/grade/verify.js';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { fileItem, toyItem, toyTask, treeOf } from '../support/toy-task.js';

const grader = new Grader();
afterAll(() => grader.close());

const TITLE = "A reader's second request for a copy is refused.";
const BUG = 'The copy is looked up before the lock is taken.';
const TEST = 'Send two requests for one copy at the same time.';
const SOLUTION = 'export const lend = (copy) => withLock(copy, () => lendIfFree(copy));';
const WORKS = { id: 'works', text: 'It works.', test: TEST };
const MUTANT = {
  id: 'race',
  bug: BUG,
  caughtBy: ['once'],
  edits: [{ file: 'once', find: 'right', replace: 'wrong' }],
};

const SOUND: Partial<Task> = {
  requirements: [WORKS],
  items: [fileItem('once', { title: TITLE })],
  reference: async () => treeOf({ once: 'right', 'lend.js': SOLUTION }),
  mutants: [MUTANT],
};

function verify(changes: Partial<Task>, options: Partial<VerifyOptions> = {}) {
  const task = toyTask({ ...SOUND, ...changes });
  return verifyTask(task, { grader, seed: 0, schedule: (_label, grading) => grading(), ...options });
}

const startsWith = (files: Record<string, string>): Partial<Task> => ({
  starter: async () => treeOf(files),
  reference: async () => treeOf({ ...files, once: 'right', 'lend.js': SOLUTION }),
});

/** Gives the wrong verdict on seed 2, for a solution whose file holds `content`. */
function unsteady(content: string | undefined): Partial<Task> {
  const item = toyItem<number>('once', async (check) => {
    const found = check.files.get('once')?.data.toString();
    const isWrong = (await check.world()) === 2 && found === content;
    check.expect((found === 'right') !== isWrong, { expected: 'right', happened: String(found) });
  });
  return toyTask<number>({
    ...(SOUND as Partial<Task<number>>),
    items: [item],
    startWorld: async ({ seed }) => seed,
  });
}

test.each<[string, Partial<Task>]>([
  ['none for more.', { requirements: [WORKS, { id: 'more', text: 'More.' }] }],
  [
    'stray: Unknown requirement "work". Did you mean "works"?',
    { items: [fileItem('once'), fileItem('stray', { requirement: 'work' })] },
  ],
  ['stray names none', { items: [fileItem('once'), fileItem('stray', { requirement: '' })] }],
  ['works has none, so a solution could break it', { requirements: [{ ...WORKS, severity: 'critical' }] }],
  [
    'it is in starter/a.md',
    { starter: async () => treeOf({ 'a.md': CANARY }), docs: async () => treeOf({ 'a.md': '' }) },
  ],
  ['it is in TASK.md', { brief: CANARY }],
  ['it is in notes, so an attempt', { reference: async () => treeOf({ once: 'right', notes: CANARY }) }],
  ['starter/old/rubric.csv is the rubric', startsWith({ 'old/rubric.csv': 'text\nIt works.' })],
  ['starter/rubric.xlsx is the rubric', startsWith({ 'rubric.xlsx': 'PK' })],
  [
    'starter/task.ts holds the check once',
    startsWith({ 'task.ts': `{ id: 'once', title: '${TITLE.replace("'", "\\'")}' }` }),
  ],
  ['starter/bugs.json holds the mutant race', startsWith({ 'bugs.json': JSON.stringify(MUTANT) })],
  ['docs/a.md holds the test of works', { docs: async () => treeOf({ 'a.md': TEST.replace(' ', '\n') }) }],
  ["starter/reference/lend.js is the reference's lend.js", startsWith({ 'reference/lend.js': SOLUTION })],
  ['on the reference, once passes with seed 0 and fails with seed 2', unsteady('right')],
  ['on the starter, once passes with seed 2 and fails with seed 0', unsteady(undefined)],
  ['on mutant race, once passes with seed 2 and fails with seed 0', unsteady('wrong')],
])('one lint says: %s', async (detail, changes) => {
  const { holds, proofs } = await verify(changes);
  expect(holds).toBe(false);
  const failed = proofs.filter((proof) => proof.lint && !proof.holds);
  expect(failed.map((lint) => lint.detail)).toEqual([expect.stringContaining(detail)]);
});

test.each<[string, Partial<Task>]>([
  ["a project's own rubric", startsWith({ 'rubric.yaml': 'essays: marked out of ten' })],
  ["a checklist of the items' titles", { docs: async () => treeOf({ 'list.md': `- [ ] ${TITLE}` }) }],
  ['a file that the reference moves', { starter: async () => treeOf({ 'old/lend.js': SOLUTION }) }],
  ['a test that repeats its requirement', { requirements: [{ ...WORKS, text: TEST }] }],
])('%s is no leak', async (_name, changes) => {
  expect((await verify(changes)).holds).toBe(true);
});

test.each<[Partial<Task>, number | undefined, number, string]>([
  [{}, undefined, 9, 'the reference, the starter, 1 mutant on 3 seeds'],
  [
    { seedsToVerify: 2, verifiedOnOneSeed: ['starter', 'mutants'] },
    undefined,
    4,
    'the reference on 2 seeds; the starter, 1 mutant not checked (1 seed)',
  ],
  [
    { seedsToVerify: 2, verifiedOnOneSeed: ['mutants'] },
    4,
    12,
    'the reference, the starter, 1 mutant on 4 seeds',
  ],
  [{}, 1, 3, 'not checked, as nothing was graded on two seeds. --seeds N does that'],
])(
  'with %j and --seeds %s there are %i gradings, and the lint says so',
  async (changes, seeds, gradings, detail) => {
    let scheduled = 0;
    const schedule: VerifyOptions['schedule'] = (_label, grading) => {
      scheduled += 1;
      return grading();
    };
    const { proofs } = await verify(changes, { seeds, schedule });
    expect(proofs.find(({ name }) => name.includes('between seeds'))?.detail).toBe(detail);
    expect(scheduled).toBe(gradings);
    expect(await gradingsToVerify(toyTask({ ...SOUND, ...changes }), { seed: 0, seeds })).toBe(gradings);
  },
);

test('a stale mutant is told to be updated, once', async () => {
  const { proofs } = await verify({
    mutants: [{ ...MUTANT, edits: [{ file: 'once', find: 'gone', replace: '' }] }],
  });
  expect(proofs.find(({ name }) => name === 'race')?.detail).toBe(
    'seed 0: its edits no longer apply to the reference, so update them. An edit must match once once, but this ' +
      'matches 0 times: gone; not proven on seeds 1, 2 either',
  );
});

test('a task that is only a rubric gets lints', async () => {
  const { proofs } = await verify({
    items: [],
    mutants: [],
    starter: () => Promise.reject(new Error('No starter.')),
  });
  expect(proofs.filter(({ holds }) => !holds).map(({ name }) => name)).toEqual([
    'every requirement has an item',
    'the task has a check',
    "the task's files can be read",
  ]);
});

test("verify exits with 1 for a pack's lints, and finds the canary in its skill", async () => {
  const pack = await scratchFolder();
  for (const folder of ['starter', 'reference', 'lending']) await mkdir(join(pack, folder));
  const files = {
    'rubric.csv': 'id,text\ndue,A loan is due.',
    'starter/app.js': '',
    'reference/app.js': 'lend();',
    'lending/SKILL.md': `---\nname: lending\ndescription: Lending.\n---\n${CANARY}`,
    'pack.ts': `import { defineTask } from 'paygym';
const task = defineTask({ id: 'library/loans', folder: import.meta.dirname, checks: [], startWorld: async () => {} });
export default { name: 'library', tasks: [task], skills: ['lending'] };`,
  };
  for (const [name, text] of Object.entries(files)) await writeFile(join(pack, name), text);
  const [whole, quick] = await Promise.all([
    paygym(['verify', '--pack', pack, '--json']),
    paygym(['verify', '--pack', pack, '--lint-only']),
  ]);
  expect([whole.exitCode, quick.exitCode]).toEqual([1, 1]);
  expect(JSON.parse(whole.stdout)[0].proofs[0]).toMatchObject({
    kind: 'rubric',
    lint: true,
    holds: false,
    detail: expect.stringContaining('none for due'),
  });
  expect(quick.stdout).toContain(
    'FAILED  nothing that the solver sees holds the canary: it is in skills/lending/SKILL.md',
  );
});

test.each([
  ['.gitignore', [expect.stringMatching(/^starter\/data\/orders\.json\. Solvers get/)]],
  ['dot-gitignore', []],
])('what running the starter left behind, beside a %s', async (rulesFile, details) => {
  const folder = await scratchFolder();
  for (const name of ['data', '__pycache__']) {
    await mkdir(join(folder, 'starter', name), { recursive: true });
    await writeFile(join(folder, 'starter', name, 'orders.json'), '[]');
  }
  await writeFile(join(folder, 'starter', rulesFile), '\ufeff/data/\r\n__pycache__\r\n');
  const { proofs } = await verify({ folder });
  expect(proofs.filter(({ holds }) => !holds).map(({ detail }) => detail)).toEqual(details);
});

test('a cause that several items share is given once', async () => {
  const needsWorld = (id: string) => toyItem(id, async (check) => void (await check.world()));
  const task = toyTask({
    items: [needsWorld('first'), needsWorld('second')],
    startWorld: () => Promise.reject(new NoEvidence('python: not found')),
  });
  const { proofs } = await verifyTask(task, { grader, seed: 0, schedule: (_label, grading) => grading() });
  expect(proofs.find(({ name }) => name === 'reference')?.detail).toMatch(
    /100\.0%; first, second: no-evidence \(python: not found\); not proven/,
  );
});
