import { posix } from 'node:path';
import { z } from 'zod';
import type { InstallStep } from '../../contract/task.js';
import { DOCS_FOLDER, INSTRUCTION_FILE } from '../../contract/texts.js';
import type { Environment } from '../../sandbox/sandbox.js';
import { UsageError } from '../../support/errors.js';
import { isFullCommit } from '../../support/git.js';

export interface HostProject {
  /** The task's folder. Its `starter/`, if it has one, is laid over the repository's files. */
  folder: string;
  /** A git URL, or a path from `folder`. */
  repository: string;
  /** A full commit id. */
  commit: string;
  /** The folder of the repository that becomes the workspace. The paths below start from it. */
  subfolder?: string;
  /** Files and folders of the repository to leave out. */
  without?: readonly string[];
  install?: InstallStep;
  /** For the install, the agent and the app. `$WORKSPACE` and `$PATH` are filled in. */
  env?: Environment;
  /** Paths or globs of build outputs, which stay out of snapshots and patches. */
  generated?: readonly string[];
}

const innerPath = z
  .string()
  .transform((path) => posix.normalize(path).replace(/(?<=.)\/$/, ''))
  .refine(
    (path) => !/^(\/|!|\.\.?(\/|$))|\p{Cc}/u.test(path),
    'must be a path inside the project, such as "vendor"',
  );

const producedFolder = innerPath
  .refine((path) => !/[*?:]/.test(path), 'must name one folder, with no *, ? or :')
  .refine(
    (path) => !['.git', DOCS_FOLDER, INSTRUCTION_FILE].includes(path.split('/')[0] ?? ''),
    'is a reserved name',
  );

const areApart = (folders: string[]): boolean =>
  folders.every(
    (one, index) => !folders.some((other, at) => at !== index && `${other}/`.startsWith(`${one}/`)),
  );

const schema = z.strictObject({
  folder: z.string().min(1),
  repository: z.string().min(1),
  commit: z
    .string()
    .refine(
      isFullCommit,
      'must be a full commit id, because a branch or a tag can move. `git rev-parse HEAD` prints one',
    )
    .toLowerCase(),
  subfolder: innerPath.optional(),
  without: z.array(innerPath).default([]),
  install: z
    .strictObject({
      command: z.string().trim().min(1),
      files: z.array(innerPath),
      produces: z
        .array(producedFolder)
        .min(1)
        .refine(areApart, 'must not name a folder twice, or one inside another'),
      timeoutMinutes: z
        .number()
        .positive()
        .max(24 * 60)
        .optional(),
    })
    .optional(),
  env: z.record(z.string().regex(/^[A-Za-z_]\w*$/), z.string().regex(/^[^\0]*$/)).default({}),
  generated: z.array(innerPath).default([]),
});

export type CheckedProject = z.output<typeof schema>;

/** Packs are run without a type check, so the shape is checked too. */
export function checkProject(project: HostProject): CheckedProject {
  const result = schema.safeParse(project);
  if (result.success) return result.data;
  const problems = result.error.issues.map(
    ({ path, message }) => `${path.join('.') || 'its argument'}: ${message}`,
  );
  throw new UsageError(`hostProject in ${project?.folder ?? 'a task'}: ${problems.join('; ')}.`);
}
