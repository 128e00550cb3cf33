// What a user writes to name a pack.
import { posix } from 'node:path';
import { UsageError } from '../support/errors.js';

export interface GitSource {
  url: string;
  /** A branch, a tag or a commit. */
  ref?: string | undefined;
  /** The pack's folder or entry file inside the repository. */
  path?: string | undefined;
}

const WITH_SCHEME = /^[a-z][a-z0-9+.-]+:\/\//i;
/** `git@host:path`, or `host.example:path`. */
const SCP_LIKE = /^([\w.-]+@[\w.-]+|[\w-]+(\.[\w-]+)+):./;

export function isGitSource(source: string): boolean {
  return WITH_SCHEME.test(source) || SCP_LIKE.test(source);
}

/** Reads `URL`, `URL#REF`, `URL#REF:PATH` and `URL#:PATH`. No ref can hold a colon. */
export function parseGitSource(source: string): GitSource {
  const [, address = '', ref, path] = /^([^#]*)(?:#([^:]*)(?::(.*))?)?$/s.exec(source) ?? [];
  const url = address.replace(WITH_SCHEME, (scheme) => scheme.toLowerCase().replace(/^git\+/, ''));
  const inside = posix.normalize(`./${path ?? ''}`).replace(/\/$/, '');
  if (inside.split('/').includes('..')) {
    throw new UsageError(
      `"${path}" leads out of the repository. Name a folder in it, as in URL#main:packs/mine.`,
    );
  }
  return { url, ref: ref || undefined, path: inside === '.' ? undefined : inside };
}

export function formatGitSource({ url, ref, path }: GitSource): string {
  if (path) return `${url}#${ref ?? ''}:${path}`;
  return ref ? `${url}#${ref}` : url;
}

/** The source that gives the same pack again: a git URL at the commit that was used. */
export function pinnedSource({ source, commit }: { source: string; commit?: string | undefined }): string {
  return commit ? formatGitSource({ ...parseGitSource(source), ref: commit }) : source;
}
