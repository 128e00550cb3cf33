// Set-up runs before any package is installed, so these scripts are plain JavaScript on Node.js alone.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string} message */
export function say(message) {
  process.stderr.write(`${message}\n`);
}

/**
 * Runs a program in the project's folder. Its output goes to stderr, which leaves stdout to paygym's results.
 * @param {readonly string[]} command
 * @param {'shown' | 'hidden'} output
 * @returns {boolean} whether it succeeded
 */
export function succeeds([program = '', ...args], output = 'shown') {
  const stream = output === 'shown' ? process.stderr : 'ignore';
  return spawnSync(program, args, { cwd: ROOT, stdio: ['ignore', stream, stream] }).status === 0;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function giveUp(message) {
  say(`error: ${message}`);
  process.exit(2);
}
