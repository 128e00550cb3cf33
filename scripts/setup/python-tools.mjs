import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { importBuilt } from './everything.mjs';
import { ROOT, say } from './shell.mjs';

/**
 * @param {string} name A folder of `stacks`.
 * @returns {Promise<string>} where it is installed
 */
export async function pythonStack(name) {
  const { ensureStack } = await importBuilt('index.js');
  return ensureStack({ name, directory: join(ROOT, 'stacks', name) }, say);
}

/**
 * The command for a tool. It goes through the interpreter, because a stack is moved once it is installed, which
 * breaks the first line of its scripts.
 * @param {'ruff' | 'mypy'} tool
 */
export async function pythonTool(tool) {
  return [join(await pythonStack('python-tools'), 'venv/bin/python'), '-m', tool];
}

/** @param {string} folder */
export function pythonFiles(folder) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => path.endsWith('.py')).map((path) => join(folder, path));
}
