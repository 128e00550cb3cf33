import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

const manifestPath = createRequire(import.meta.url).resolve('paygym/package.json');

/** The folder that holds paygym's package.json, whether this runs from source or from `dist`. */
export const packageRoot: string = dirname(manifestPath);

export const packageVersion: string = JSON.parse(readFileSync(manifestPath, 'utf8')).version;

export function cacheDirectory(): string {
  if (process.env.PAYGYM_CACHE) return resolve(process.env.PAYGYM_CACHE);
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'paygym');
}

/** True when `path` is `folder` or lies below it. Links are not resolved. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** One part of a path, which can name no other folder and is no flag. */
export const PLAIN_NAME = /^\w[\w.-]*$/;

/** The present time, in characters that every file system takes. */
export function timestampForName(): string {
  return new Date().toISOString().replace(/[:.]/g, '-');
}

/** Folders that tools fill. They are never part of a solution or of a pack, wherever they lie. */
export const TOOL_FOLDERS: readonly string[] = ['.git', 'node_modules', '__pycache__', '.venv'];

export function isToolFolder(path: string): boolean {
  return TOOL_FOLDERS.includes(basename(path));
}
