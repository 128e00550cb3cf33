import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { symlink, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { codeOf } from '../support/errors.js';
import { removeFolder } from '../support/scratch.js';
import type { Environment } from './sandbox.js';
import { kindsIn } from './stack-kinds.js';

/** What a stack that was installed from a recipe offers to a workspace. */
export interface StackLayout {
  /** Paths in the workspace. */
  folders: readonly string[];
  /** As the recipe has them, with `$WORKSPACE` and `$PATH`. */
  env: Environment;
}

const LAYOUT_FILE = 'layout.json';
const PLACEHOLDER = /\$(?:(WORKSPACE|PATH)\b|\{(WORKSPACE|PATH)\})/g;

/** Where the install command runs, and leaves its folders. It cannot reach the layout file beside it. */
export function productsOf(location: string): string {
  return join(location, 'files');
}

export function writeLayout(location: string, layout: StackLayout): Promise<void> {
  return writeFile(join(location, LAYOUT_FILE), JSON.stringify(layout));
}

/** Empty for no stack, and for one without a recipe. */
export function layoutOf(location: string | undefined): StackLayout {
  const file = location && join(location, LAYOUT_FILE);
  return file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { folders: [], env: {} };
}

export function programFolders({ folders }: StackLayout): string[] {
  return folders.flatMap((folder) => [`${folder}/bin`, `${folder}/.bin`]);
}

/** The layout's variables for a workspace at this path. PATH starts with the stack's own programs. */
export function layoutEnvironment(layout: StackLayout, workspace: string, searchPath: string): Environment {
  const PATH = [...programFolders(layout).map((folder) => join(workspace, folder)), searchPath].join(
    delimiter,
  );
  const expand = (value: string): string =>
    value.replace(PLACEHOLDER, (_, bare, braced) => ((bare ?? braced) === 'PATH' ? PATH : workspace));
  const variables = Object.entries(layout.env).map(([name, value]) => [name, expand(value)]);
  return { PATH, ...Object.fromEntries(variables) };
}

/** Makes `path` a real folder of the workspace. A solution may have left a file or a link on the way to it. */
export function makeRealFolder(workspace: string, path: string): void {
  let folder = workspace;
  for (const name of path.split('/').filter((segment) => segment !== '.')) {
    folder = join(folder, name);
    const status = lstatSync(folder, { throwIfNoEntry: false });
    if (status?.isDirectory()) {
      chmodSync(folder, status.mode | 0o700);
    } else {
      rmSync(folder, { force: true });
      mkdirSync(folder);
    }
  }
}

/** Makes an installed stack's packages resolve from a workspace that is used outside a sandbox. */
export async function linkStack(location: string, workspace: string): Promise<void> {
  for (const { product, linkedAs } of kindsIn(location)) {
    try {
      await symlink(join(location, product), join(workspace, linkedAs));
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
  }
  for (const folder of layoutOf(location).folders) {
    makeRealFolder(workspace, dirname(folder));
    await removeFolder(join(workspace, folder));
    await symlink(join(productsOf(location), folder), join(workspace, folder));
  }
}

/** A script for `sh` that sets the stack's variables; undefined when it has none. */
export function environmentScript(location: string, workspace: string): string | undefined {
  const layout = layoutOf(location);
  if (layout.folders.length === 0 && Object.keys(layout.env).length === 0) return undefined;
  // No value can hold this character, so it can stand for the PATH of whoever reads the script.
  const ownPath = '\0';
  const quote = (value: string): string =>
    `'${value.replaceAll("'", `'\\''`)}'`.replaceAll(ownPath, `'"$PATH"'`);
  return Object.entries(layoutEnvironment(layout, workspace, ownPath))
    .map(([name, value]) => `export ${name}=${quote(value)}\n`)
    .join('');
}
