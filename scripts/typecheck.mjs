// Type-checks paygym, its scripts, its Python files, and each task's starter and reference as a solver would receive them.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { importBuilt, setUp } from './setup/everything.mjs';
import { pythonFiles, pythonStack, pythonTool } from './setup/python-tools.mjs';
import { ROOT, say, succeeds } from './setup/shell.mjs';

/** @param {string} project */
function typeChecks(project) {
  return succeeds([join(ROOT, 'node_modules/.bin/tsc'), '--noEmit', '--project', project]);
}

/** Overlays are parts of an app, so they can be checked only once they are laid over each other. */
async function workspacesTypeCheck() {
  const { loadTasks } = await importBuilt('index.js');
  const { writeTree } = await importBuilt('sandbox/tree-io.js');
  const { ensureStack, linkStack } = await importBuilt('sandbox/stacks.js');
  let allPass = true;
  for (const task of await loadTasks()) {
    const perfect = task.baselines.filter(
      (/** @type {{ expected: { minScore?: number } }} */ { expected }) => expected.minScore === 1,
    );
    for (const solution of [
      { id: 'starter', files: task.starter },
      { id: 'reference', files: task.reference },
      ...perfect,
    ]) {
      const files = await solution.files(0);
      if (!files.has('tsconfig.json')) continue;
      const folder = mkdtempSync(join(tmpdir(), 'paygym-typecheck-'));
      await writeTree(folder, files);
      await linkStack(await ensureStack(task.stack), folder);
      if (!typeChecks(folder)) {
        say(`Those errors are in ${task.id}: ${solution.id}.`);
        allPass = false;
      }
      rmSync(folder, { recursive: true });
    }
  }
  return allPass;
}

async function pythonTypeChecks() {
  const packagesFrom = ['--python-executable', join(await pythonStack('python'), 'venv/bin/python')];
  return succeeds([
    ...(await pythonTool('mypy')),
    '--strict',
    '--cache-dir=/dev/null',
    ...packagesFrom,
    ...pythonFiles('suites'),
    ...pythonFiles('tests'),
  ]);
}

await setUp();
const results = [
  typeChecks('tsconfig.json'),
  typeChecks('tsconfig.tools.json'),
  await workspacesTypeCheck(),
  await pythonTypeChecks(),
];
process.exitCode = results.every(Boolean) ? 0 : 1;
