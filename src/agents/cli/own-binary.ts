import { closeSync, existsSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { UsageError } from '../../support/errors.js';
import { cacheDirectory, isWithin, packageRoot } from '../../support/paths.js';
import type { Runtime } from './adapter.js';
import type { Installation } from './installation.js';

const FIRST_LINE_BYTES = 512;

/** Finds the least that a sandbox must see to start the user's own copy of a CLI. */
export function locateOwnBinary(name: string, path: string): Installation {
  const expanded = path.replace(/^~(?=\/)/, homedir());
  if (!statSync(expanded, { throwIfNoEntry: false })?.isFile()) {
    throw new UsageError(
      `The program given for ${name}, ${path}, is not a file. Give its path, as \`which\` prints it.`,
    );
  }
  const file = realpathSync(expanded);
  const installation = asVirtualEnvironment(file) ?? asNpmPackage(file) ?? asSingleFile(file);
  const exposed = privateFolders().find((folder) => isWithin(installation.root, folder));
  if (exposed) {
    throw new UsageError(
      `To start ${path}, the sandbox would have to see ${installation.root}, and with it ${exposed}. ` +
        `Install ${name} in a folder of its own, or leave the program out to use the pinned version.`,
    );
  }
  return installation;
}

function privateFolders(): string[] {
  return [packageRoot, homedir(), process.cwd(), cacheDirectory(), tmpdir()]
    .filter((folder) => existsSync(folder))
    .map((folder) => realpathSync(folder));
}

function asVirtualEnvironment(file: string): Installation | undefined {
  const root = dirname(dirname(file));
  if (!existsSync(join(root, 'pyvenv.cfg')) || runtimeOf(file) !== 'python') return undefined;
  return { runtime: 'python', root, volume: 'agent', program: relative(root, file) };
}

function asNpmPackage(file: string): Installation | undefined {
  const [, modules, packageName] = /^(.*?\/node_modules)\/((?:@[^/]+\/)?[^/]+)\//.exec(file) ?? [];
  if (!modules || !packageName) return undefined;
  // A project keeps a package's dependencies beside it. A global install keeps them inside it.
  const inProject = existsSync(join(dirname(modules), 'package.json'));
  const within = inProject ? '' : packageName;
  const root = join(modules, within);
  return {
    runtime: runtimeOf(file) === 'node' ? 'node' : 'native',
    root,
    // Node.js finds packages only in a folder of this name.
    volume: join('agent/node_modules', within),
    program: relative(root, file),
  };
}

function asSingleFile(file: string): Installation {
  const runtime = runtimeOf(file) === 'node' ? 'node' : 'native';
  return { runtime, root: file, volume: join('agent', basename(file)), program: '' };
}

function runtimeOf(file: string): Runtime {
  const start = Buffer.alloc(FIRST_LINE_BYTES);
  const descriptor = openSync(file, 'r');
  try {
    readSync(descriptor, start);
  } finally {
    closeSync(descriptor);
  }
  const interpreter = /^#!.*\b(node|python)[\d.]*(?:\s|$)/.exec(start.toString('latin1'))?.[1];
  return (interpreter as Runtime | undefined) ?? 'native';
}
