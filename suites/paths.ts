import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Stack } from 'paygym';

const packageRoot = dirname(createRequire(import.meta.url).resolve('paygym/package.json'));

/** The suites run from `dist`, while their apps and docs stay beside the source. */
export function suitePath(...parts: string[]): string {
  return join(packageRoot, 'suites', ...parts);
}

export function compiledSuitePath(...parts: string[]): string {
  return join(packageRoot, 'dist/suites', ...parts);
}

export const NODE_STACK: Stack = { name: 'node', directory: join(packageRoot, 'stacks/node') };
export const NODE_STRIPE_STACK: Stack = {
  name: 'node-stripe',
  directory: join(packageRoot, 'stacks/node-stripe'),
};
export const PYTHON_STACK: Stack = { name: 'python', directory: join(packageRoot, 'stacks/python') };
export const PYTHON_WEB_STACK: Stack = {
  name: 'python-web',
  directory: join(packageRoot, 'stacks/python-web'),
};
