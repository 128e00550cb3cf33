// From a source to an entry file on this computer.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { UsageError } from '../support/errors.js';
import { formatGitSource, isGitSource, parseGitSource } from './source.js';

const ENTRY_EXTENSIONS = ['.ts', '.mts', '.js', '.mjs'];
const ENTRY_FILES = ENTRY_EXTENSIONS.map((extension) => `pack${extension}`);
const WHAT_TO_GIVE = 'Give a folder that holds pack.ts, or a git URL. `paygym new` writes a pack.';

export interface PackLocation {
  /** A real path. */
  entryFile: string;
  /** An absolute path, or a git URL without credentials. */
  source: string;
  commit?: string;
}

export async function locatePack(given: string, announce: (message: string) => void): Promise<PackLocation> {
  const source = given.trim();
  if (source === '') throw new UsageError(`A pack's source is empty. ${WHAT_TO_GIVE}`);
  if (isGitSource(source) && !existsSync(source)) return fetchPack(source, announce);
  if (!existsSync(source)) {
    const hint = source.includes('#')
      ? 'A #ref needs a URL: for a local repository, start with file://.'
      : '';
    throw new UsageError(`There is no pack at ${source}: it does not exist. ${hint || WHAT_TO_GIVE}`);
  }
  return { entryFile: entryFileAt(source, source), source: resolve(source) };
}

async function fetchPack(given: string, announce: (message: string) => void): Promise<PackLocation> {
  const [{ fetchCommit, withoutCredentials }, { withDependencies }] = await Promise.all([
    import('../support/git.js'),
    import('./dependencies.js'),
  ]);
  const { url, ref, path } = parseGitSource(given);
  const source = formatGitSource({ url: withoutCredentials(url), ref, path });
  // The whole repository, because a pack in a folder of it may import from another.
  const { folder, commit } = await fetchCommit({ url, ref });
  if (!existsSync(join(folder, path ?? ''))) {
    throw new UsageError(
      `${source}: commit ${commit.slice(0, 12)} has no ${path}. Check its spelling and letter case.`,
    );
  }
  const entryFile = entryFileAt(join(folder, path ?? ''), source);
  const checkout = { root: realpathSync(folder), entryFile, source };
  return { entryFile: await withDependencies(checkout, announce), source, commit };
}

function entryFileAt(path: string, shownAs: string): string {
  if (!statSync(path).isDirectory()) {
    if (ENTRY_EXTENSIONS.includes(extname(path))) return realpathSync(path);
    throw new UsageError(`${shownAs} is not a TypeScript or JavaScript file. ${WHAT_TO_GIVE}`);
  }
  const names = readdirSync(path);
  // The source comes first, where a compiled copy lies beside it.
  const [entry] = ENTRY_FILES.flatMap((wanted) => names.filter((name) => name.toLowerCase() === wanted));
  if (entry) return realpathSync(join(path, entry));
  throw new UsageError(
    `${shownAs} has no ${ENTRY_FILES.join(', ').replace(/, (?=\S+$)/, ' or ')}. ${adviceFor(shownAs, names)}`,
  );
}

function adviceFor(source: string, names: readonly string[]): string {
  if (isGitSource(source))
    return 'Commit it, or name its folder in the repository, as in URL#main:packs/mine.';
  const isBareRepository = names.includes('HEAD') && names.includes('objects');
  return isBareRepository ? `For a git repository, give file://${resolve(source)}.` : WHAT_TO_GIVE;
}
