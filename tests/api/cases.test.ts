import { afterAll, expect, test } from 'vitest';
import {
  applyEdits,
  type FileTree,
  Grader,
  loadTask,
  loadTasks,
  mergeTrees,
  type Task,
} from '../../src/index.js';
import { treeOf } from '../support/toy-task.js';

const grader = new Grader();
afterAll(() => grader.close());
const python = await loadTask('api/stripe-python');
const typescript = await loadTask('api/stripe-typescript');

async function missedBy(task: Task, files: FileTree) {
  const grade = await grader.grade(task, files, { seed: 3 });
  if (grade.outcome !== 'graded') throw new Error(grade.fault.detail);
  const missed = grade.items.filter(({ status }) => status !== 'pass');
  return Object.fromEntries(missed.map(({ id, evidence }) => [id, evidence.happened]));
}

async function pythonWith(find: string, replace: string) {
  return applyEdits(await python.reference(0), [{ file: 'solution.py', find, replace }]);
}

test('all three tasks have the same 25 cases of equal weight, and a mutant for each', async () => {
  const ids = python.items.map(({ id }) => id);
  expect(ids).toHaveLength(25);
  for (const task of await loadTasks(['api'])) {
    expect(task.items.map(({ id }) => id)).toEqual(ids);
    expect(new Set(task.items.map(({ layer }) => layer)).size).toBe(1);
    expect(task.mutants.flatMap(({ caughtBy }) => caughtBy).sort()).toEqual(ids.toSorted());
  }
});

test('what a solution prints is never taken for an answer', async () => {
  const forged = '{"raised": "no"}';
  const chatty = await pythonWith(
    '    if not value:',
    `    print('${forged}', flush=True)\n    if not value:`,
  );
  expect(await missedBy(python, chatty)).toEqual({});
  const find = '  if (!value) throw';
  const edit = { file: 'solution.ts', find, replace: `  console.log('${forged}');\n${find}` };
  expect(await missedBy(typescript, applyEdits(await typescript.reference(0), [edit]))).toEqual({});
});

test('a function that takes its process down fails its own cases and no others', async () => {
  const find = '    first_page = ';
  const missed = await missedBy(python, await pythonWith(find, `    os._exit(0)\n${find}`));
  expect(missed).toEqual({
    'list-limit': 'its process was lost: it exited',
    'list-beyond-a-page': 'its process was lost: it exited',
  });
});

test("the SDK's own objects are not plain data", async () => {
  const missed = await missedBy(python, await pythonWith('return customer.to_dict()', 'return customer'));
  expect(missed['customer-created']).toContain('Customer that is not plain data');
});

test('a module that cannot be loaded earns nothing, and the evidence says why', async () => {
  const missed = await missedBy(
    python,
    mergeTrees(await python.starter(0), treeOf({ 'solution.py': 'def broken(:' })),
  );
  expect(Object.keys(missed)).toHaveLength(25);
  expect(missed['charge-created']).toContain('SyntaxError');
});

test('a solution saved with a byte order mark and CRLF is graded like a clean one', async () => {
  for (const [task, file] of [
    [python, 'solution.py'],
    [typescript, 'solution.ts'],
  ] as const) {
    const reference = await task.reference(0);
    const saved = `\uFEFF${reference.get(file)?.data.toString().replaceAll('\n', '\r\n')}`;
    expect(await missedBy(task, mergeTrees(reference, treeOf({ [file]: saved })))).toEqual({});
  }
});

test('a folder with nothing but solution.ts is graded in full', async () => {
  const answer = (await typescript.reference(0)).get('solution.ts')?.data.toString() ?? '';
  expect(await missedBy(typescript, treeOf({ 'solution.ts': answer }))).toEqual({});
});

test.each([
  [
    'a read that refunds the charge',
    '    return _client().v1.charges.retrieve(',
    '    if charge_id:\n        create_refund(charge_id)\n    return _client().v1.charges.retrieve(',
    'charge-read',
  ],
  [
    'a new customer who is also charged',
    '    return customer.to_dict()',
    '    create_charge(5000, "usd", "tok_visa")\n    return customer.to_dict()',
    'customer-created',
  ],
  [
    'a list without declined charges',
    'auto_paging_iter(), limit)]',
    'auto_paging_iter(), limit) if charge.paid]',
    'list-limit',
  ],
  [
    'a list that cannot end early',
    '    return [charge.to_dict() for charge in islice(first_page.auto_paging_iter(), limit)]',
    '    charges = first_page.auto_paging_iter()\n    return [next(charges).to_dict() for _ in range(limit)]',
    'list-beyond-a-page',
  ],
  [
    'a live key to fall back on',
    'os.environ["STRIPE_API_KEY"]',
    `os.environ.get("STRIPE_API_KEY", "${['sk', 'live', 'notARealKey'].join('_')}")`,
    'no-built-in-key',
  ],
])('%s is a graded failure', async (_name, find, replace, caseId) => {
  expect(Object.keys(await missedBy(python, await pythonWith(find, replace)))).toContain(caseId);
});
