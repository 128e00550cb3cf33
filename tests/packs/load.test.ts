import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Grader, loadTask, loadTasks, UsageError } from '../../src/index.js';
import { BUILT_IN_PACKS } from '../../src/packs/built-in.js';
import { loadPack } from '../../src/packs/load.js';
import { shapeProblems } from '../../src/packs/shape.js';
import { isGitSource, parseGitSource, pinnedSource } from '../../src/packs/source.js';
import { packageRoot } from '../../src/support/paths.js';
import { ENTRY, type Files, RUBRIC, TASK, TASK_ID, taskWith, writePack } from './fixture.js';

const TASK_FILE = 'tasks/dose/task.ts';
const idsOf = async (selectors: string[], ...packs: string[]) =>
  (await loadTasks(selectors, { packs })).map(({ id }) => id);

async function refusalOf(work: Promise<unknown>): Promise<string> {
  const error = await work.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  return (error as UsageError).message;
}

describe('a source', () => {
  test.each([
    ['https://example.com/a/b.git', { url: 'https://example.com/a/b.git' }],
    ['git+https://example.com/a#v1.2', { url: 'https://example.com/a', ref: 'v1.2' }],
    [
      'git+ssh://git@example.com:22/a#fix/x:p/',
      { url: 'ssh://git@example.com:22/a', ref: 'fix/x', path: 'p' },
    ],
    ['git@example.com:a/b.git#:packs/one', { url: 'git@example.com:a/b.git', path: 'packs/one' }],
    ['FILE:///srv/Packs#main:.', { url: 'file:///srv/Packs', ref: 'main' }],
  ])('%s is a git URL', (source, parts) => {
    expect(isGitSource(source)).toBe(true);
    expect(parseGitSource(source)).toEqual(parts);
  });

  test('may be a path, is pinned to its commit, and stays inside its repository', () => {
    expect(['.', '../a', '/a/b:c', 'pack.ts', 'C:\\packs'].filter(isGitSource)).toEqual([]);
    expect(pinnedSource({ source: 'git@h.io:a#main:p', commit: 'abc' })).toBe('git@h.io:a#abc:p');
    expect(() => parseGitSource('file:///a#main:b/../../c')).toThrow('leads out of the repository');
  });
});

describe('a pack', () => {
  test("gives its tasks alone, and paygym's own when they are named", async () => {
    const folder = await writePack();
    expect(await idsOf([], folder, join(folder, 'pack.ts'))).toEqual([TASK_ID]);
    expect(await idsOf(['ward', 'checkout/classic'], folder)).toEqual(['checkout/classic', TASK_ID]);
    expect(await idsOf([], join(packageRoot, 'suites/checkout'))).toEqual(await idsOf(['checkout']));
  });

  test("of paygym's own has the shape that is asked of others", async () => {
    for (const source of BUILT_IN_PACKS) expect(shapeProblems(await loadPack(source))).toEqual([]);
  });

  const asEntry = (name: string): Files => ({ 'pack.ts': undefined, [name]: ENTRY });
  const importing = (path: string): Files => ({ 'pack.ts': ENTRY.replace('task.js', path) });
  test.each<[string, Files]>([
    ['pack.mts', asEntry('pack.mts')],
    ['pack.mjs', asEntry('pack.mjs')],
    ['Pack.js', asEntry('Pack.js')],
    ['pack.js in a module', { ...asEntry('pack.js'), 'package.json': '{ "type": "module" }' }],
    ['a CommonJS package', { 'package.json': '{ "type": "commonjs" }' }],
    ['a .ts import', importing('task.ts')],
    ['an import without an extension', importing('task')],
    [
      'an import by a computed path',
      {
        'pack.ts': ENTRY.replace(
          /^.*/,
          `const name = 'dose'; const { task } = await import(\`./tasks/\${name}/task.ts\`);`,
        ),
      },
    ],
    [
      'a type imported as a name',
      { 'pack.ts': `import { Pack } from 'paygym';\n${ENTRY.replace(/};/, '} satisfies Pack;')}` },
    ],
    [
      'import.meta.url',
      { [TASK_FILE]: TASK.replace('import.meta.dirname', "new URL('.', import.meta.url).pathname") },
    ],
    ['a BOM and CRLF', { [TASK_FILE]: `\ufeff${TASK.replaceAll('\n', '\r\n')}` }],
    [
      'top-level await and an installed package',
      {
        'shared/limit.ts': "import cap from 'cap';\nexport const LIMIT = await Promise.resolve(cap);",
        'node_modules/cap/index.js': 'module.exports = 2;',
      },
    ],
  ])('works with %s', async (_name, changes) => {
    const task = await loadTask(TASK_ID, { packs: [await writePack(changes)] });
    const grade = await new Grader().grade(task, await task.reference(0));
    expect(grade).toMatchObject({ score: 1, safe: true, pack: 'ward' });
  });

  test('with an unchecked requirement loads, and calls nothing safe', async () => {
    const rubric = `${RUBRIC}  - { id: log, text: Doses are logged. }\n`;
    const task = await loadTask(TASK_ID, { packs: [await writePack({ 'tasks/dose/rubric.yaml': rubric })] });
    expect(task.assessesSafety).toBe(false);
    expect(await new Grader().grade(task, await task.reference(0))).toMatchObject({ score: 1, safe: null });
  });
});

describe('a broken pack', () => {
  const task = (find: string, replace: string): Files => ({ [TASK_FILE]: TASK.replace(find, replace) });
  const changed = (change: string): Files => ({
    'pack.ts': ENTRY.replace('[task]', `[{ ...task, ${change} }]`),
  });
  const item = (change: string): Files => changed(`items: [{ ...task.items[0], ${change} }]`);

  test.each<[string, Files]>([
    ['ward has no pack.ts, pack.mts, pack.js or pack.mjs. Give a folder', { 'pack.ts': undefined }],
    ['task.ts, line 9: Syntax error: ', task('const dose =', 'const dose = =')],
    ['task.ts, line 2: The import "../../shared/limit.js" names no file', { 'shared/limit.ts': undefined }],
    [
      'task.ts, line 2: shared/limit.ts does not export "LIMIT"',
      { 'shared/limit.ts': 'export const L = 2;' },
    ],
    [
      'task.ts, line 1: paygym does not export "defineTsk". Did you mean "defineTask"?',
      { [TASK_FILE]: TASK.replaceAll('defineTask', 'defineTsk') },
    ],
    ['task.ts, line 1: No module "paygym/src". A pack may import', task("'paygym'", "'paygym/src'")],
    [
      'limit.ts, line 2: The package "no-such-cap" is not installed. Run `npm install`',
      { 'shared/limit.ts': "\nexport { LIMIT } from 'no-such-cap';" },
    ],
    [
      'limit.ts, line 3: Loading the pack failed: no\\u0007 cap.',
      { 'shared/limit.ts': "export const LIMIT = 2;\ninterface Unused {}\nthrow new Error('no\\x07 cap');" },
    ],
    ['pack.ts: Loading the pack failed: plain.', { 'pack.ts': "throw 'plain';" }],
    ['pack.ts: It has no default export', { 'pack.ts': "export const name = 'ward';" }],
    ['pack.ts: the default export must be an object', { 'pack.ts': 'export default () => {};' }],
    ['name is missing; tasks must hold at least one task', { 'pack.ts': 'export default { tasks: [] };' }],
    ['tasks[0] is a promise, so await it', { 'pack.ts': ENTRY.replace('[task]', '[Promise.resolve(task)]') }],
    ['tasks["ward/dose"].startWorld is missing', changed('startWorld: undefined')],
    [
      '.items["capped"].layer must be one of static, unit, integration, e2e, judge, not "api"',
      item("layer: 'api'"),
    ],
    ['.items["capped"].check is missing', item('check: undefined')],
    ['.items["../x"].id must be letters', item("id: '../x'")],
    ['.mutants["more"].caughtBy must be an array', task("['capped']", "'capped'")],
    ['mutant "more" names the unknown item "caped"', task("['capped']", "['caped']")],
    ['Unknown requirement "cup". Did you mean "cap"?', item("requirement: 'cup'")],
    ['tasks["../up"].id must be lower-case letters', changed("id: '../up'")],
    ['Two tasks have the id "ward/dose"', { 'pack.ts': ENTRY.replace('[task]', '[task, task]') }],
    [`"checkout/classic" is taken by paygym's own checkout suite`, changed("id: 'checkout/classic'")],
    ["its scores would be mixed with paygym's own", changed("suite: 'api'")],
    ['ward/data, does not exist', changed("sources: ['data']")],
    [
      'The stack of ward/dose, /no/stack, does not exist',
      changed("stack: { name: 's', directory: '/no/stack' }"),
    ],
    ['skills/safe-dosing, does not exist', { 'skills/safe-dosing/SKILL.md': undefined }],
  ])('says: %s', async (message, changes) => {
    const folder = await writePack(changes);
    const refusal = await refusalOf(loadTasks([], { packs: [folder] }));
    expect(refusal).toContain(message);
    expect(refusal).toContain(folder);
  });

  test('is refused when it is absent, or when another has its ids', async () => {
    expect(await refusalOf(idsOf([], '/no/such/pack'))).toContain('There is no pack at /no/such/pack');
    const [first, second] = [await writePack(), await writePack()];
    expect(await refusalOf(idsOf([], first, second))).toContain(`is taken by ${first}/pack.ts`);
  });

  test.each<[RegExp, Files]>([
    [
      /task\.ts, line 14: starter\(\) of ward\/dose failed: no files/,
      taskWith("starter() { throw new Error('no files'); }"),
    ],
    [/starter\(\) of ward\/dose must return a Map/, taskWith("starter: async () => ({ 'a.txt': 'a' })")],
    [/tasks\/dose\/starter\b/, { 'tasks/dose/starter/dose.txt': undefined }],
  ])('says of its starter: %s', async (message, changes) => {
    const loading = loadTask(TASK_ID, { packs: [await writePack(changes)] });
    expect(await refusalOf(loading.then((loaded) => loaded.starter(0)))).toMatch(message);
  });

  test('whose check throws leaves the grade open, and names the line', async () => {
    const folder = await writePack(task("check.files.get('dose.txt')?.data", 'check.filez.size'));
    const loaded = await loadTask(TASK_ID, { packs: [folder] });
    expect(await new Grader().grade(loaded, await loaded.reference(0))).toMatchObject({
      outcome: 'ungraded',
      fault: { detail: expect.stringContaining(`(${folder}/${TASK_FILE}, line 9)`) },
    });
  });
});
