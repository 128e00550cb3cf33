import type { Pack } from '../contract/task.js';
import { builtInEntry } from './built-in.js';
import { locatePack } from './locate.js';
import { importPackFile } from './modules.js';

export interface LoadedPack extends Pack {
  entryFile: string;
  /** Absolute paths. */
  skills: readonly string[];
}

/** `source` is a pack's folder, its entry file or a git URL. Loading runs its code. */
export async function loadPack(
  source: string,
  announce: (message: string) => void = () => {},
): Promise<LoadedPack> {
  const location = await locatePack(source, announce);
  const entryFile = builtInEntry(location.entryFile);
  // The compiler and the tests have checked paygym's own, so commands need not wait for the tools that check others.
  if (entryFile) return { skills: [], ...((await importPackFile(entryFile)).default as Pack), entryFile };
  const { loadOutsidePack } = await import('./outside.js');
  return loadOutsidePack(location, announce);
}
