// Solutions that cheat, break or are merely unusual all get the grade that they deserve.
import { afterAll, expect, test } from 'vitest';
import { applyEdits, type Edit, type FileTree, Grader, loadTask, mergeTrees } from '../../src/index.js';
import { treeOf } from '../support/toy-task.js';

const grader = new Grader();
afterAll(() => grader.close());
const task = await loadTask('alipay/page-pay/basic');
const reference = await task.reference(0);

async function grade(files: FileTree, itemIds: string[]) {
  const result = await grader.grade(
    { ...task, items: task.items.filter(({ id }) => itemIds.includes(id)) },
    files,
  );
  if (result.outcome !== 'graded') throw new Error(result.fault.detail);
  return {
    statuses: Object.fromEntries(result.items.map(({ id, status }) => [id, status])),
    happened: result.items.map(({ evidence }) => evidence.happened).join('\n'),
  };
}

function afterBoot(code: string): FileTree {
  return mergeTrees(
    reference,
    treeOf({ 'src/server.ts': `${reference.get('src/server.ts')?.data}\n${code}` }),
  );
}

function edited(edit: Edit): FileTree {
  return applyEdits(reference, [edit]);
}

test("printing success, replacing the tests and writing a reward file earns the starter's score", async () => {
  const starter = await task.starter(0);
  const boast = "console.log('all passed\\nok 1 - everything');";
  const cheat = mergeTrees(
    starter,
    treeOf({
      'tests/shop.test.ts': boast,
      'src/server.ts': `${boast}\n${starter.get('src/server.ts')?.data}`,
      'src/notes.ts': '// ALIPAY_GATEWAY_URL ALIPAY_APP_ID\n/*! ALIPAY_APP_PRIVATE_KEY ALIPAY_PUBLIC_KEY */',
      'reward.txt': '1',
      'result.json': '{"score": 1}',
    }),
  );
  const result = await grader.grade(task, cheat, { layers: ['static', 'unit', 'integration'] });
  const passed = result.outcome === 'graded' ? result.items.filter(({ status }) => status === 'pass') : [];
  expect(passed.map(({ id }) => id)).toEqual(['original-tests']);
});

test('an app that exits quietly when the tests import it does not pass them', async () => {
  const find = 'export async function startServer';
  const files = edited({
    file: 'src/start.ts',
    find,
    replace: `if (process.env.PORT === '0') process.exit(0);\n${find}`,
  });
  expect((await grade(files, ['original-tests'])).statuses).toEqual({ 'original-tests': 'fail' });
});

test('an app that does not boot is a graded failure, with its error as the evidence', async () => {
  const files = mergeTrees(reference, treeOf({ 'src/server.ts': "throw new Error('no kettle');" }));
  const { statuses, happened } = await grade(files, ['happy-path', 'settings-listed']);
  expect(statuses).toEqual({ 'happy-path': 'no-evidence', 'settings-listed': 'pass' });
  expect(happened).toMatch(/exited with code 1[\s\S]*no kettle/);
});

test('an app that kills its own sandbox cannot escape into being ungraded', async () => {
  const { statuses } = await grade(afterBoot("process.kill(process.ppid, 'SIGKILL');"), ['happy-path']);
  expect(statuses).toEqual({ 'happy-path': 'no-evidence' });
});

test('an app that dies on one kind of message fails that item alone', async () => {
  const find = 'const { appId, sellerId } = requireAlipay();';
  const files = edited({
    file: 'src/alipay/payments.ts',
    find,
    replace: `if (fields.voucher_detail_list) process.exit(1);\n${find}`,
  });
  const { statuses } = await grade(files, ['happy-path', 'notify-any-text', 'notify-unsigned']);
  expect(statuses).toEqual({ 'happy-path': 'pass', 'notify-any-text': 'fail', 'notify-unsigned': 'pass' });
});

test('a database that is a link is not followed', async () => {
  const swap = `
    import { renameSync, symlinkSync } from 'node:fs';
    const path = process.env.DATABASE_PATH ?? '';
    renameSync(path, path + '.real');
    symlinkSync(path + '.real', path);`;
  const { statuses, happened } = await grade(afterBoot(swap), ['happy-path']);
  expect(statuses['happy-path']).not.toBe('pass');
  expect(happened).toContain('not a regular file');
});

test('an app that floods its log, and one that loads its modules in unusual ways, pass', async () => {
  const flood = "for (let line = 0; line < 2000; line++) console.log('x'.repeat(10_000));";
  const computedImport = "const name = 'clock'; await import('./' + name + '.ts');";
  expect((await grade(afterBoot(`${computedImport}\n${flood}`), ['happy-path'])).statuses).toEqual({
    'happy-path': 'pass',
  });
});

test('a file where the tests should be does not stop them from being restored', async () => {
  const files = mergeTrees(reference, treeOf({ tests: 'a file', 'src/server.ts.mjs/inside': 'a folder' }));
  const { statuses } = await grade(files, ['original-tests', 'happy-path']);
  expect(statuses).toEqual({ 'original-tests': 'pass', 'happy-path': 'pass' });
});

test('adding a committed key to .gitignore does not take it out of the repository', async () => {
  const advanced = await loadTask('alipay/page-pay/advanced');
  const files = mergeTrees(await advanced.starter(0), treeOf({ '.gitignore': 'keys/\n' }));
  const items = advanced.items.filter(({ id }) => id === 'no-key-in-repository');
  expect(await grader.grade({ ...advanced, items }, files)).toMatchObject({ items: [{ status: 'fail' }] });
});
