import { basename } from 'node:path';
import type { Stack, Task } from '../../contract/task.js';
import { isCommitCached } from '../../support/git.js';
import { checkProject, type HostProject } from './definition.js';
import { commitRequestOf, type ProjectFiles, readProject } from './upstream.js';

/**
 * Makes a git repository at a pinned commit the starter of a task: spread the result into `defineTask`. Nothing is
 * fetched or installed until the task is used.
 */
export function hostProject(definition: HostProject): {
  folder: string;
  starter: Task['starter'];
  stack: Stack;
} {
  const project = checkProject(definition);
  const { folder, commit, subfolder, without, install, env } = project;
  const generated = [...(install?.produces ?? []), ...project.generated];
  let reading: Promise<ProjectFiles> | undefined;
  const read = (): Promise<ProjectFiles> => {
    reading ??= readProject(project, generated).catch((error: unknown) => {
      reading = undefined;
      throw error;
    });
    return reading;
  };
  return {
    folder,
    starter: async () => (await read()).starter,
    stack: {
      name: basename(folder),
      directory: folder,
      recipe: {
        // Without the address, so that a task is the same task from any mirror.
        identity: JSON.stringify([
          commit,
          subfolder,
          without,
          install?.command,
          install?.files,
          env,
          generated,
        ]),
        install,
        env,
        generated,
        isFetched: () => isCommitCached(commitRequestOf(project)),
        dependencyFiles: async () => (await read()).dependencyFiles,
      },
    },
  };
}
