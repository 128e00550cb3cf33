import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { cacheDirectory, packageRoot } from '../../../src/support/paths.js';

/** A process that runs beside the test. */
export interface Watched {
  /** Both streams, so far. */
  output(): string;
  /** Resolves once the output matches. */
  says(pattern: RegExp): Promise<void>;
  signal(name: NodeJS.Signals): void;
  stop(name: NodeJS.Signals): Promise<number | null>;
  exitCode: Promise<number | null>;
}

const PATIENCE_MS = 120_000;

export function watch(
  program: string,
  args: readonly string[],
  cwd?: string,
  env?: NodeJS.ProcessEnv,
): Watched {
  const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  let hasEnded = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output += text;
    });
  }
  const exitCode = once(child, 'close').then(() => {
    hasEnded = true;
    return child.exitCode;
  });
  return {
    output: () => output,
    exitCode,
    signal: (name) => void child.kill(name),
    stop(name) {
      child.kill(name);
      return exitCode;
    },
    async says(pattern) {
      const deadline = Date.now() + PATIENCE_MS;
      while (!pattern.test(output)) {
        if (hasEnded || Date.now() > deadline) throw new Error(`It never said ${pattern}, but:\n${output}`);
        await delay(20);
      }
    },
  };
}

/** The built command, with none of the developer's own keys. */
export function watchPaygym(args: readonly string[], cwd: string, env: Record<string, string>): Watched {
  const { PATH, HOME } = process.env;
  const main = join(packageRoot, 'dist/src/cli/main.js');
  return watch(process.execPath, [main, ...args], cwd, {
    PATH,
    HOME,
    PAYGYM_CACHE: cacheDirectory(),
    ...env,
  });
}
