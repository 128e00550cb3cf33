#!/usr/bin/env node
// The command on the PATH. It needs no build, because npm skips that when it runs no scripts, and says nothing.
// It stays three folders deep: the `link-types` script of every pack finds the package's root from here.
import { existsSync } from 'node:fs';

const main = new URL('../../../dist/src/cli/main.js', import.meta.url);

if (existsSync(main)) {
  await import(main.href);
} else {
  console.error(
    'error: This copy of paygym has not been built, as happens when npm is set to ignore scripts.\n' +
      'In a clone, run `npm run setup`. Then `npm pack` makes a tarball that installs with no script.',
  );
  process.exitCode = 2;
}
