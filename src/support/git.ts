import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from './errors.js';
import { fillCacheFolder } from './fill-atomically.js';
import { type ExportLimits, exportTree, type Oddities } from './git-export.js';
import { cacheDirectory } from './paths.js';
import { GitFailure, runGit } from './run-git.js';
import { removeFolder } from './scratch.js';
import { clip } from './text.js';

export interface CommitRequest {
  /** An https, http, ssh, git or file URL, `user@host:path`, or a path. */
  url: string;
  /** A branch, a tag or a commit. Default: the repository's HEAD. */
  ref?: string | undefined;
  /** Only this folder of the repository. */
  subfolder?: string | undefined;
  /** Files and folders to leave out, relative to `subfolder`. */
  without?: readonly string[] | undefined;
  limits?: ExportLimits | undefined;
}

export interface FetchedCommit extends Oddities {
  /** The commit's files and no `.git`. It is in the cache, and shared. */
  folder: string;
  /** The full id. */
  commit: string;
}

const DEFAULT_LIMITS: ExportLimits = { entries: 100_000, bytes: 512 * 1024 ** 2 };
const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules'];

export function isFullCommit(ref: string): boolean {
  return /^([0-9a-f]{40}|[0-9a-f]{64})$/i.test(ref);
}

/** Removes the user, the password and the query from every URL in `text`. An ssh user alone is no secret. */
export function withoutCredentials(text: string): string {
  return text
    .replace(/\b([a-z][a-z0-9+]*:\/\/)([^\s/]*)@/gi, (whole, scheme: string, user: string) =>
      /ssh/i.test(scheme) && !user.includes(':') ? whole : scheme,
    )
    .replace(/\b(https?:\/\/)[^\s/:]+:(?!\d+\/)\S*@/gi, '$1')
    .replace(/\b(https?:\/\/[^\s?]*)\?[^\s'"]*/gi, '$1');
}

export function isCommitCached(request: CommitRequest): boolean {
  const { ref = '' } = request;
  return isFullCommit(ref) && existsSync(locationOf(request, ref.toLowerCase()));
}

/** Exports one commit into the cache. A full commit id that is there already needs neither the network nor git. */
export async function fetchCommit(request: CommitRequest): Promise<FetchedCommit> {
  const { url, ref = 'HEAD' } = request;
  assertPlain(url, ref);
  const pinned = isFullCommit(ref) ? ref.toLowerCase() : undefined;
  if (pinned && isCommitCached(request)) return readExport(request, pinned);

  const parent = join(cacheDirectory(), 'git');
  await mkdir(parent, { recursive: true });
  const scratch = await mkdtemp(join(parent, 'partial-'));
  try {
    const repository = join(scratch, 'repository');
    const commit = await download(repository, url, pinned ?? ref);
    await fillCacheFolder(locationOf(request, commit), (staging) =>
      store(request, repository, commit, staging),
    );
    return await readExport(request, commit);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    throw new UsageError(
      `${withoutCredentials(url)} could not be fetched. Check the address, and that \`git ls-remote\` can read it ` +
        `without asking for a password.\n${clip(withoutCredentials(error.message), 1000)}`,
    );
  } finally {
    await removeFolder(scratch);
  }
}

/** git would read some addresses as an option or a command, and some refs as an option or a pattern. */
function assertPlain(url: string, ref: string): void {
  const scheme = /^([a-z][a-z0-9+.-]*):\/\//i.exec(url)?.[1] ?? 'file';
  const isKnownScheme = /^(https?|ssh|git|file|git\+ssh)$/.test(scheme);
  if (!isKnownScheme || /^$|^-|^[\w+.-]*::|\p{Cc}/u.test(url)) {
    throw new UsageError(
      `${JSON.stringify(withoutCredentials(url))} is not the address of a git repository. Give an https, ssh, git ` +
        'or file URL, or a path.',
    );
  }
  if (/^$|^[-+]|[\s\p{Cc}:*?[\\^~]|\.\.|@\{/u.test(ref)) {
    throw new UsageError(`${JSON.stringify(ref)} is not the name of a branch, a tag or a commit.`);
  }
}

/** Returns the id of the commit that `ref` names. */
async function download(repository: string, url: string, ref: string): Promise<string> {
  const format = isFullCommit(ref) && ref.length === 64 ? 'sha256' : 'sha1';
  await runGit(repository, ['init', '--quiet', '--bare', '--template=', `--object-format=${format}`]);
  let fetched = 'FETCH_HEAD';
  try {
    await runGit(repository, [...FETCH, '--depth=1', '--', url, ref]);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    const isRefused = /couldn't find remote ref|not our ref|unadvertised object/.test(error.message);
    if (/dumb http/.test(error.message)) {
      await runGit(repository, [...FETCH, '--', url, ref]);
    } else if (isRefused) {
      // No server looks up a short id, and some hand out only the commits that a branch or a tag is at.
      const everything = ['+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*'];
      if (/^[0-9a-f]{7,}$/i.test(ref)) await runGit(repository, [...FETCH, '--', url, ...everything]);
      fetched = ref;
    } else {
      throw error;
    }
  }
  const commit = await resolveObject(repository, `${fetched}^{commit}`);
  if (commit && (!isFullCommit(ref) || commit === ref)) return commit;
  const advice = commit
    ? `That is a tag's id: use its commit, ${commit}.`
    : 'Check the spelling, and that it was pushed.';
  const kind = isFullCommit(ref) ? 'commit' : 'branch, tag or commit';
  throw new UsageError(`${withoutCredentials(url)} has no ${kind} ${ref}. ${advice}`);
}

async function resolveObject(repository: string, name: string): Promise<string | undefined> {
  try {
    return (await runGit(repository, ['rev-parse', '--verify', '--quiet', name])).toString().trim();
  } catch (error) {
    if (error instanceof GitFailure) return undefined;
    throw error;
  }
}

async function store(
  request: CommitRequest,
  repository: string,
  commit: string,
  staging: string,
): Promise<void> {
  const { url, subfolder = '', without = [], limits = DEFAULT_LIMITS } = request;
  const label = `${withoutCredentials(url)} at ${commit.slice(0, 12)}`;
  const object = await resolveObject(repository, `${commit}:${subfolder}`);
  const tree = object && (await resolveObject(repository, `${object}^{tree}`));
  if (!tree) throw new UsageError(`${label} has no folder ${subfolder}. Check its spelling and letter case.`);
  const oddities = await exportTree({ repository, tree, label, without }, join(staging, 'files'), limits);
  await writeFile(join(staging, 'oddities.json'), JSON.stringify(oddities));
}

function locationOf({ url, subfolder = '', without = [] }: CommitRequest, commit: string): string {
  const source = JSON.stringify([withoutCredentials(url), subfolder, without]);
  const suffix = createHash('sha256').update(source).digest('hex').slice(0, 12);
  return join(cacheDirectory(), 'git', `${commit}-${suffix}`);
}

async function readExport(request: CommitRequest, commit: string): Promise<FetchedCommit> {
  const location = locationOf(request, commit);
  const oddities: Oddities = JSON.parse(await readFile(join(location, 'oddities.json'), 'utf8'));
  return { folder: join(location, 'files'), commit, ...oddities };
}
