import { dirname, join, relative, resolve } from 'node:path';
import { ROOT } from './shell.mjs';

const FOLDER = join(ROOT, 'dist/src/gateways/stripe');

/**
 * The Stripe simulator is about a hundred small modules, and loading them one by one is most of its start-up. This
 * joins them into its entry file. What lies outside its folder, and what it loads on demand, stays as it is.
 */
export async function bundleStripeSimulator() {
  const { build } = await import('esbuild');
  const entry = join(FOLDER, 'launch.js');
  /** @type {import('esbuild').Plugin} */
  const ownModulesOnly = {
    name: 'own-modules-only',
    setup({ onResolve }) {
      onResolve({ filter: /^\./ }, ({ path, importer, kind }) => {
        const route = relative(FOLDER, resolve(dirname(importer), path));
        const staysApart = kind === 'dynamic-import' || route.startsWith('..');
        return staysApart ? { path: `./${route}`, external: true } : undefined;
      });
    },
  };
  await build({
    entryPoints: [entry],
    outfile: entry,
    allowOverwrite: true,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    plugins: [ownModulesOnly],
  });
}
