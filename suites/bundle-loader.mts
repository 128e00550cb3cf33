// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Runs in a graded app's process, from beside the bundles. Node.js 20 keeps no compiled code for modules that it loads itself.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

type Exports = Record<string, unknown>;

/** `source` is a function of `require`. V8 ignores `cachedData` that another version or other flags made, and compiles the source. */
export function runBundle(
  path: string,
  source: string,
  cachedData?: Buffer,
): { script: Script; exports: Exports } {
  const script = new Script(source, {
    filename: path,
    ...(cachedData && { cachedData }),
  });
  return { script, exports: script.runInThisContext()(createRequire(resolve(path))) };
}

export function loadBundle(name: string): Exports {
  const base = fileURLToPath(new URL(name, import.meta.url));
  return runBundle(`${base}.cjs`, readFileSync(`${base}.cjs`, 'utf8'), readFileSync(`${base}.v8`)).exports;
}
