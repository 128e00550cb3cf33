// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// All gradings share one esbuild process. The system can end it, and so can a source that is nested deeply enough.
import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';

type Loader = 'ts' | 'tsx';

const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;

let restarts = 0;

/** The code without its comments. Empty if it cannot be parsed, since it then cannot run. */
export async function bareScript(source: string, loader: Loader): Promise<string> {
  const { stop, transform } = await import('esbuild');
  const restartsBefore = restarts;
  try {
    return (await transform(source, { loader, minifyWhitespace: true, legalComments: 'none' })).code;
  } catch (error) {
    if ((error as { errors?: unknown[] }).errors?.length) return '';
    // esbuild starts no new process until it is told that the old one is gone.
    if (restarts === restartsBefore) {
      restarts += 1;
      await stop();
    }
    return bareInOwnProcess(source, loader);
  }
}

/** Here a failure can only be this source's. One that is no exit code is the machine's, and is thrown. */
async function bareInOwnProcess(source: string, loader: Loader): Promise<string> {
  const program = createRequire(import.meta.url).resolve('esbuild/bin/esbuild');
  const flags = [`--loader=${loader}`, '--minify-whitespace', '--legal-comments=none', '--log-level=silent'];
  const running = promisify(execFile)(program, flags, { maxBuffer: MAX_OUTPUT_BYTES });
  running.child.stdin?.on('error', () => {}).end(source);
  try {
    return (await running).stdout;
  } catch (error) {
    if (typeof (error as { code?: unknown }).code === 'number') return '';
    throw error;
  }
}
