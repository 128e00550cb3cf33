// Type-checks paygym, its scripts, its Python files, the examples, and each task's starter and reference as a solver would receive them.
// Given task names, it checks only those tasks' workspaces, and builds nothing.
import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { importBuilt, setUp } from './setup/everything.mjs';
import { pythonFiles, pythonStack, pythonTool } from './setup/python-tools.mjs';
import { ROOT, say, succeeds } from './setup/shell.mjs';

/** @typedef {ReadonlyMap<string, { data: Buffer }>} FileTree */

/** verifiers ships no types. The interop tests run this code against the package itself. */
const WITHOUT_VERIFIERS = [
  '--ignore-missing-imports',
  '--allow-subclassing-any',
  '--allow-untyped-decorators',
];

const scratch = mkdtempSync(join(tmpdir(), 'paygym-typecheck-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** @param {string} project */
function typeChecks(project) {
  return succeeds([join(ROOT, 'node_modules/.bin/tsc'), '--noEmit', '--project', project]);
}

/**
 * The runs share a cache, so that a stack's packages are analysed once.
 * @param {string} stack A folder of `stacks`.
 * @param {string[]} paths
 */
async function pythonTypeChecks(stack, paths) {
  return succeeds([
    ...(await pythonTool('mypy')),
    '--strict',
    `--cache-dir=${join(scratch, `mypy-${stack}`)}`,
    ...['--python-executable', join(await pythonStack(stack), 'venv/bin/python')],
    ...paths,
  ]);
}

/** @param {FileTree} files */
function fingerprint(files) {
  const hash = createHash('sha256');
  for (const [path, { data }] of files) hash.update(`${path}\0${data.length}\0`).update(data);
  return hash.digest('hex');
}

/**
 * Overlays are parts of an app, so they can be checked only once they are laid over each other.
 * @param {string[]} selectors
 */
async function workspacesTypeCheck(selectors) {
  const { loadTasks } = await importBuilt('index.js');
  const { writeTree } = await importBuilt('sandbox/tree-io.js');
  const { ensureStack } = await importBuilt('sandbox/stacks.js');
  const { linkStack } = await importBuilt('sandbox/stack-layout.js');
  const checked = new Set();
  let allPass = true;
  for (const task of await loadTasks(selectors)) {
    const perfect = task.baselines.filter(
      (/** @type {{ expected: { minScore?: number } }} */ { expected }) => expected.minScore === 1,
    );
    for (const solution of [
      { id: 'starter', files: task.starter },
      { id: 'reference', files: task.reference },
      ...perfect,
    ]) {
      const files = await solution.files(0);
      const isPython = task.stack?.name === 'python-web';
      const name = fingerprint(files);
      if (checked.has(name) || !(isPython || files.has('tsconfig.json'))) continue;
      checked.add(name);
      const folder = join(scratch, name);
      await writeTree(folder, files);
      if (!isPython) await linkStack(await ensureStack(task.stack), folder);
      if (isPython ? await pythonTypeChecks(task.stack.name, [folder]) : typeChecks(folder)) continue;
      say(`Those errors are in ${task.id}: ${solution.id}.`);
      allPass = false;
    }
  }
  return allPass;
}

/** The pharmacy's app is JavaScript with JSDoc types, and has no tsconfig.json of its own. */
async function exampleTypeChecks() {
  const { layOverlays } = await importBuilt('index.js');
  const { writeTree } = await importBuilt('sandbox/tree-io.js');
  const overlays = ['starter', 'reference', 'another-design'];
  const results = [typeChecks('examples/pharmacy')];
  let files = new Map();
  for (const overlay of overlays) {
    files = await layOverlays([join(ROOT, 'examples/pharmacy/tasks/dispense', overlay)], files);
    const folder = join(scratch, `pharmacy-${overlay}`);
    await writeTree(folder, files);
    const project = {
      extends: join(ROOT, 'examples/pharmacy/tsconfig.json'),
      compilerOptions: { checkJs: true, typeRoots: [join(ROOT, 'node_modules/@types')] },
      files: [...files.keys()].filter((path) => path.endsWith('.js')),
    };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(project));
    results.push(typeChecks(folder));
  }
  return results.every(Boolean);
}

/** The apps for `paygym check`, as they are and with their fixes. */
async function checkExamplesTypeCheck() {
  const [stripe, alipay] = ['examples/stripe-typescript', 'examples/alipay-python'];
  const fixed = join(scratch, 'fixed');
  const results = [];
  for (const example of [stripe, alipay]) {
    const source = join(ROOT, example);
    const filter = (/** @type {string} */ path) => !['.venv', 'node_modules'].includes(basename(path));
    cpSync(source, join(fixed, example), { recursive: true, filter });
    const patches = readdirSync(join(source, 'fixes')).map((name) => join(source, 'fixes', name));
    results.push(succeeds(['git', '-C', fixed, 'apply', ...patches.sort()]));
  }
  symlinkSync(join(ROOT, 'node_modules'), join(fixed, 'node_modules'));
  for (const root of [ROOT, fixed]) {
    results.push(typeChecks(join(root, stripe)));
    results.push(await pythonTypeChecks('python-alipay', [join(root, alipay)]));
  }
  return results.every(Boolean);
}

async function everythingTypeChecks() {
  await setUp();
  const ownPython = [...pythonFiles('suites'), ...pythonFiles('tests')].filter(
    (path) => !path.includes('/overlays/'),
  );
  return [
    typeChecks('tsconfig.json'),
    typeChecks('tsconfig.tools.json'),
    typeChecks('src/report/page/tsconfig.json'),
    typeChecks('templates/tsconfig.json'),
    await workspacesTypeCheck([]),
    await exampleTypeChecks(),
    await checkExamplesTypeCheck(),
    await pythonTypeChecks('python', ownPython),
    await pythonTypeChecks('python', [...WITHOUT_VERIFIERS, ...pythonFiles('templates/verifiers')]),
  ].every(Boolean);
}

const selectors = process.argv.slice(2);
const passes = selectors.length > 0 ? await workspacesTypeCheck(selectors) : await everythingTypeChecks();
process.exitCode = passes ? 0 : 1;
