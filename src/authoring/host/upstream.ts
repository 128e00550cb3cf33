import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type FileTree, filterTree, type TreeFile } from '../../contract/files.js';
import { DOCS_FOLDER, INSTRUCTION_FILE } from '../../contract/texts.js';
import { type ReadResult, readTree, type TreeLimits, TreeTooLarge } from '../../sandbox/tree-io.js';
import { UsageError } from '../../support/errors.js';
import { type CommitRequest, fetchCommit, withoutCredentials } from '../../support/git.js';
import { matchesPaths } from '../../support/path-patterns.js';
import { clip } from '../../support/text.js';
import { layOverlays } from '../overlays.js';
import type { CheckedProject } from './definition.js';

/** Below a snapshot's limits, which leaves a solution room to grow. */
const LIMITS: TreeLimits = { entries: 8000, bytes: 48 * 1024 ** 2 };
const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1\n';
const UPSTREAM_NAMES = new Map([
  [INSTRUCTION_FILE, 'TASK.upstream.md'],
  [DOCS_FOLDER, `${DOCS_FOLDER}.upstream`],
]);
/** No snapshot takes these, so as part of a starter they would be gone by the time of grading. */
const PACKAGE_FOLDER = /^(.*?\/)??(node_modules|\.venv)(?=\/)/;

export interface ProjectFiles {
  starter: FileTree;
  dependencyFiles: FileTree;
}

export function commitRequestOf({
  folder,
  repository,
  commit,
  subfolder,
  without,
}: CheckedProject): CommitRequest {
  const isPath = !/^[^/]*:/.test(repository);
  return { url: isPath ? resolve(folder, repository) : repository, ref: commit, subfolder, without };
}

/** The commit's files under the task's overlay. `generated` is what no workspace starts with. */
export async function readProject(
  project: CheckedProject,
  generated: readonly string[],
): Promise<ProjectFiles> {
  const { folder, submodules } = await fetchCommit(commitRequestOf(project));
  const isGenerated = matchesPaths(generated);
  const wanted = project.install?.files ?? [];
  const isUnused = (path: string): boolean =>
    isGenerated(path) &&
    !wanted.some((named) => `${path}/`.startsWith(`${named}/`) || named.startsWith(`${path}/`));
  const upstream = await readUpstream(
    project,
    folder,
    (path) => isUnused(path) || path.endsWith('__pycache__'),
  );
  const overlay = join(project.folder, 'starter');
  const files = await layOverlays(existsSync(overlay) ? [overlay] : [], withNamesFreed(upstream.files));
  const starter = filterTree(files, (path) => !isGenerated(path));

  const paths = [...starter.keys()];
  const replaceOrOmit = 'Put the real files in starter/, or list the path in `without`.';
  refuse(project, 'links or paths that a workspace cannot hold', upstream.skipped, 'List them in `without`.');
  refuse(
    project,
    'submodules, which are not fetched',
    submodules.filter(
      (module) => !isGenerated(module) && !paths.some((path) => path.startsWith(`${module}/`)),
    ),
    replaceOrOmit,
  );
  refuse(
    project,
    'Git LFS pointers in place of files',
    [...filterLfsPointers(starter).keys()],
    replaceOrOmit,
  );
  refuse(
    project,
    'committed packages, which no snapshot takes',
    [...new Set(paths.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []))],
    'List the folder in `install.produces` to install it afresh, or in `without`.',
  );
  return { starter, dependencyFiles: selectDependencyFiles(project, files) };
}

async function readUpstream(
  project: CheckedProject,
  folder: string,
  exclude: (path: string) => boolean,
): Promise<ReadResult> {
  try {
    return await readTree(folder, { exclude, limits: LIMITS });
  } catch (error) {
    if (!(error instanceof TreeTooLarge)) throw error;
    throw new UsageError(
      `${labelOf(project)} is too large for a workspace: ${error.message}. Choose a \`subfolder\`, or list what ` +
        'the task does not need in `without`.',
    );
  }
}

/** The workspace needs two names for the instruction and the docs. */
function withNamesFreed(files: FileTree): FileTree {
  const renamed = (path: string): string =>
    path.replace(/^[^/]+/, (name) => UPSTREAM_NAMES.get(name) ?? name);
  return new Map([...files].map(([path, file]): [string, TreeFile] => [renamed(path), file]));
}

function filterLfsPointers(files: FileTree): FileTree {
  return filterTree(
    files,
    (path) => files.get(path)?.data.toString('latin1', 0, LFS_POINTER.length) === LFS_POINTER,
  );
}

function selectDependencyFiles(project: CheckedProject, files: FileTree): FileTree {
  const patterns = project.install?.files ?? [];
  const unmatched = patterns.filter((pattern) => ![...files.keys()].some(matchesPaths([pattern])));
  refuse(
    project,
    'nothing that matches these `install.files`',
    unmatched,
    'Correct them, or add them to starter/.',
  );
  return filterTree(files, matchesPaths(patterns));
}

function refuse(project: CheckedProject, what: string, paths: readonly string[], fix: string): void {
  if (paths.length === 0) return;
  const listed = clip(paths.join(', ').replace(/\p{Cc}/gu, '?'), 500);
  throw new UsageError(`${labelOf(project)} has ${what}: ${listed}. ${fix}`);
}

function labelOf({ folder, repository, commit }: CheckedProject): string {
  return `${folder}: ${withoutCredentials(repository)} at ${commit.slice(0, 12)}`;
}
