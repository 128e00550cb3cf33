import { pathToFileURL } from 'node:url';
import type { Jiti } from 'jiti';
import { isWithin, packageRoot } from '../support/paths.js';

let loader: Promise<Jiti> | undefined;

/** A pack gets the running paygym, whatever it has installed: another copy's errors would not be recognised. */
async function createLoader(): Promise<Jiti> {
  const [{ createJiti }, api, gateways] = await Promise.all([
    import('jiti'),
    import('../index.js'),
    import('../gateways/index.js'),
  ]);
  return createJiti(import.meta.url, { virtualModules: { paygym: api, 'paygym/gateways': gateways } });
}

/** Runs one file of a pack, in TypeScript or JavaScript, and returns its exports. */
export async function importPackFile(path: string): Promise<Record<string, unknown>> {
  // paygym's own packs are compiled already.
  if (isWithin(`${packageRoot}/dist`, path)) return import(pathToFileURL(path).href);
  loader ??= createLoader();
  return (await loader).import(path);
}
