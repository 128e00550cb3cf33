// What every isolating back end looks like from inside.
import { join } from 'node:path';
import type { Environment, SandboxLimits, SandboxSpec } from './sandbox.js';
import { kindsIn, STACK_KINDS } from './stack-kinds.js';
import { layoutEnvironment, layoutOf, productsOf } from './stack-layout.js';

export const WORKSPACE = '/workspace';
export const HOME = '/tmp/home';
export const SUPERVISOR_FOLDER = '/run/sandbox';
export const HOSTS = '127.0.0.1 localhost sandbox\n::1 localhost\n';
export const THREADS_PER_PROCESS = 8;
export const KILLED_FROM_INSIDE = 'a command inside it killed its first process';

/** Node.js reserves far more address space than it uses, and aborts at start below this. */
const MIN_DATA_LIMIT_BYTES = 2 * 1024 ** 3;

export interface Mount {
  source: string;
  target: string;
  isWritable: boolean;
}

export function volumePath(name: string): string {
  return `/mnt/${name}`;
}

export function stackPrograms(): string[] {
  return STACK_KINDS.map(({ mountedAt, programs }) => join(mountedAt, programs));
}

export function baseEnvironment({ stack }: SandboxSpec, searchPath: string): Environment {
  return { HOME, LANG: 'C.UTF-8', ...layoutEnvironment(layoutOf(stack), WORKSPACE, searchPath) };
}

/** The flags of `prlimit` for the limits that hold for each process. */
export function processLimits(limits: SandboxLimits): string[] {
  return [
    '--core=0',
    `--data=${Math.max(limits.memoryBytes, limits.reservedBytes ?? 0, MIN_DATA_LIMIT_BYTES)}`,
    `--fsize=${limits.fileBytes}`,
  ];
}

/** The host's folders that a spec asks for, each after the one that it lies in. */
export function mountsOf({ workspace, stack, volumes = {}, readOnlyVolumes = {} }: SandboxSpec): Mount[] {
  const named = (folders: Readonly<Record<string, string>>, isWritable: boolean): Mount[] =>
    Object.entries(folders).map(([name, source]) => ({ source, target: volumePath(name), isWritable }));
  return [
    { source: workspace, target: WORKSPACE, isWritable: true },
    ...(stack ? stackMounts(stack) : []),
    ...named(volumes, true),
    ...named(readOnlyVolumes, false),
  ];
}

function stackMounts(stack: string): Mount[] {
  const packages = kindsIn(stack).map(({ product, mountedAt }) => ({
    source: join(stack, product),
    target: mountedAt,
  }));
  // At the paths where they were installed, because packages remember those.
  const products = layoutOf(stack).folders.map((folder) => ({
    source: join(productsOf(stack), folder),
    target: join(WORKSPACE, folder),
  }));
  return [...packages, ...products].map((mount) => ({ ...mount, isWritable: false }));
}
