import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { devNull } from 'node:os';
import { buffer, text } from 'node:stream/consumers';
import { codeOf, UsageError } from './errors.js';

const TIMEOUT_MINUTES = 10;

/** Set while git runs a hook, and they would point every command at that repository. */
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|SHALLOW_FILE|QUARANTINE_PATH|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)$/;

const SETTINGS = [`core.hooksPath=${devNull}`, 'core.fsmonitor=false', 'gc.auto=0', 'maintenance.auto=false'];

/** git's own complaint. It may quote a URL, so pass it through `withoutCredentials` before showing it. */
export class GitFailure extends Error {
  override readonly name = 'GitFailure';
}

/** The user's own settings stay, for the sake of credential helpers, proxies and ssh. */
function environment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  return {
    ...Object.fromEntries(inherited),
    GIT_ALLOW_PROTOCOL: 'file:git:http:https:ssh',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_TERMINAL_PROMPT: '0',
    GCM_INTERACTIVE: 'never',
    SSH_ASKPASS_REQUIRE: 'never',
    LC_ALL: 'C',
  };
}

/** Runs git on a bare repository, with no hook and no prompt, and returns what it printed. */
export async function runGit(repository: string, args: readonly string[], input = ''): Promise<Buffer> {
  const options = [`--git-dir=${repository}`, ...SETTINGS.flatMap((setting) => ['-c', setting])];
  // Detached, it has no terminal on which ssh could ask a question.
  const child = spawn('git', [...options, ...args], { env: environment(), detached: true });
  let timedOut = false;
  const stop = (): void => {
    if (child.pid === undefined) return;
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, TIMEOUT_MINUTES * 60_000);
  process.once('exit', stop);
  child.stdin.on('error', () => {}).end(input);
  try {
    const [[code], output, errors] = await Promise.all([
      once(child, 'exit'),
      buffer(child.stdout),
      text(child.stderr),
    ]);
    if (code === 0) return output;
    throw new GitFailure(timedOut ? `git did not finish in ${TIMEOUT_MINUTES} minutes.` : errors.trim());
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    throw new UsageError('git is not installed. Run `sudo apt-get install git`.');
  } finally {
    clearTimeout(timer);
    process.off('exit', stop);
  }
}
