import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, isBuildStale } from './build.mjs';
import { arePackagesStale, installPackages, requireNodeVersion } from './packages.mjs';
import { ROOT, say, succeeds } from './shell.mjs';
import {
  BUBBLEWRAP,
  CHROMIUM,
  CJK_FONTS,
  FONTCONFIG,
  GIT,
  installOrExplain,
  isOnPath,
  PYTHON,
} from './system-packages.mjs';

/** @param {string} path A module of the build, which does not exist before set-up has made it. */
export function importBuilt(path) {
  return import(pathToFileURL(join(ROOT, 'dist/src', path)).href);
}

/** Brings a clone to a working state. Each step is skipped when it is already done, and says so when it is not. */
export async function setUp() {
  requireNodeVersion();
  if (arePackagesStale()) installPackages();
  if (isBuildStale()) {
    say('Building paygym into dist.');
    await build();
  }

  const { findChromium, hasCjkFonts } = await importBuilt('grade/chromium.js');
  const { systemPython } = await importBuilt('sandbox/stack-kinds.js');
  installOrExplain([
    ...(isOnPath('git') ? [] : [GIT]),
    ...(isOnPath('bwrap') || process.platform !== 'linux' ? [] : [BUBBLEWRAP]),
    ...((await findChromium()) ? [] : [CHROMIUM]),
    ...((await hasCjkFonts()) ? [] : [...(isOnPath('fc-list') ? [] : [FONTCONFIG]), CJK_FONTS]),
    ...(succeeds([systemPython(), '-c', 'import ensurepip'], 'hidden') ? [] : [PYTHON]),
  ]);
}

/**
 * Does ahead what each task would do on its first use. A stack that cannot be installed stops only the tasks that
 * need it, and they say so again when they are run.
 */
export async function prepareTasks() {
  const { ensureStack, loadTasks } = await importBuilt('index.js');
  /** @type {import('paygym').Task[]} */
  const tasks = await loadTasks();
  const problems = new Set();
  const note = (/** @type {Error} */ error) => problems.add(error.message);
  await Promise.all(tasks.map(({ stack }) => stack && ensureStack(stack, say).catch(note)));
  // Some docs are generated into the cache, from a stack.
  for (const task of tasks) await task.docs(0).catch(note);
  for (const problem of problems) say(problem);
}
