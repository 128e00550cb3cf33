import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { FileTree } from '../../contract/files.js';
import { volumePath } from '../../sandbox/layout.js';
import { writeTree } from '../../sandbox/tree-io.js';
import { isWithin } from '../../support/paths.js';

interface Original {
  name: string;
  folder: string;
  /** Copied. Their paths count from `folder`, and may lead above it. */
  files: FileTree;
  /** Folders of `folder` that are mounted whole. */
  mounted?: readonly string[];
  scratch: string;
}

export interface Mirror {
  /** Outer folders first, so that none covers another. */
  volumes: Record<string, string>;
  /** Where the sandbox sees a path of the host's. */
  inside(path: string): string;
}

/** Lays out code and every `node_modules` above it as on the host, so that imports resolve however npm hoisted them. */
export async function mirror({ name, folder, files, mounted = [], scratch }: Original): Promise<Mirror> {
  const ancestors = ancestorsOf(folder);
  const mounts = [
    ...ancestors
      .map((ancestor) => join(ancestor, 'node_modules'))
      .filter((path) => existsSync(path))
      .reverse(),
    ...mounted.map((part) => join(folder, part)),
  ];
  const paths = [...mounts, ...[...files.keys()].map((path) => join(folder, path))];
  const top =
    ancestors.find((ancestor) => paths.every((path) => isWithin(ancestor, dirname(path)))) ?? folder;
  const nameOf = (path: string): string => join(name, relative(top, path));

  await writeTree(join(scratch, nameOf(folder)), files);
  for (const path of mounts) await mkdir(join(scratch, nameOf(path)), { recursive: true });
  return {
    volumes: {
      [name]: join(scratch, name),
      ...Object.fromEntries(mounts.map((path) => [nameOf(path), path])),
    },
    inside: (path) => volumePath(nameOf(path)),
  };
}

/** The folder itself first. */
function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}
