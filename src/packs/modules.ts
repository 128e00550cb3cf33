import { createRequire, register } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Jiti } from 'jiti';
import { cacheDirectory, isWithin, packageRoot } from '../support/paths.js';

/** The one place that leads up the layers. These are handed to packs, and nothing here uses them. */
const PUBLIC_MODULES = { paygym: '../index.js', 'paygym/gateways': '../gateways/index.js' };

let loader: Promise<Jiti> | undefined;
let isRedirecting = false;

/** A pack gets the running paygym, whatever it has installed: another copy's errors would not be recognised. */
export async function publicModules(): Promise<Record<string, object>> {
  const loading = Object.entries(PUBLIC_MODULES).map(async ([name, path]) => [name, await import(path)]);
  return Object.fromEntries(await Promise.all(loading));
}

async function createLoader(): Promise<Jiti> {
  const [{ createJiti }, virtualModules] = await Promise.all([import('jiti'), publicModules()]);
  // By default jiti would run compiled code from a folder in /tmp, which other users can write to.
  return createJiti(import.meta.url, {
    virtualModules,
    fsCache: join(cacheDirectory(), 'packs', 'compiled'),
  });
}

/** Runs one file of a pack, in TypeScript or JavaScript, and returns its exports. */
export async function importPackFile(path: string): Promise<Record<string, unknown>> {
  // paygym's own packs are compiled already.
  if (isWithin(`${packageRoot}/dist`, path)) return import(pathToFileURL(path).href);
  if (!isRedirecting && findsAnotherPaygym(path)) {
    // jiti leaves plain JavaScript to Node.js, which knows nothing of its virtual modules.
    register(pathToFileURL(join(packageRoot, 'dist/src/packs/redirect.js')));
    isRedirecting = true;
  }
  loader ??= createLoader();
  return (await loader).import(path);
}

/** Runs TypeScript as if it were the file at `path`, which is not read. */
export async function evaluatePackText(text: string, path: string): Promise<Record<string, unknown>> {
  loader ??= createLoader();
  return Object(await (await loader).evalModule(text, { filename: path, async: true }));
}

function findsAnotherPaygym(path: string): boolean {
  try {
    return dirname(createRequire(path).resolve('paygym/package.json')) !== packageRoot;
  } catch {
    return false;
  }
}
