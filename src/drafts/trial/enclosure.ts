// One sandbox around a whole trial: paygym, the pack, the draft and the app, with no network, keys or home.
import { existsSync, realpathSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { serialize } from 'node:v8';
import { type FileTree, textFile } from '../../contract/files.js';
import { findChromium } from '../../grade/chromium.js';
import { bubblewrap } from '../../sandbox/bubblewrap/backend.js';
import { isAlwaysVisible } from '../../sandbox/bubblewrap/mounts.js';
import { volumePath } from '../../sandbox/layout.js';
import { runCommand } from '../../sandbox/run-command.js';
import { ensureStack } from '../../sandbox/stacks.js';
import { packageRoot } from '../../support/paths.js';
import { makeScratchFolder, removeFolder } from '../../support/scratch.js';
import type { DraftableTask } from '../draftable.js';
import { withDraftNames } from '../pack-files.js';
import { mirror } from './mirror.js';
import { type Order, type Report, reportsIn } from './protocol.js';

export interface TrialSettings {
  timeoutMs: number;
  signal: AbortSignal;
}

export interface Hearing {
  reports: Report[];
  timedOut: boolean;
  /** How the program ended, for a trial that lacks a report. */
  ending: string;
}

const MAX_OUTPUT_BYTES = 8 * 1024 ** 2;
const ERRORS_SHOWN_LENGTH = 1000;
/** Chromium reserves far more than it uses. */
const RESERVED_BYTES = 64 * 1024 ** 3;

export async function hear(
  task: DraftableTask,
  packFiles: FileTree,
  { draft, rounds }: Pick<Order, 'draft' | 'rounds'>,
  { timeoutMs, signal }: TrialSettings,
): Promise<Hearing> {
  const { folder: packFolder, entryFile } = task.pack;
  const stack = task.stack && (await ensureStack(task.stack));
  const scratch = await makeScratchFolder('trial');
  try {
    const [orders, workspace] = [join(scratch, 'order'), join(scratch, 'work')];
    for (const folder of [orders, workspace]) await mkdir(folder);
    const files = withDraftNames(packFiles, task.pack);
    const pack = await mirror({ name: 'pack', folder: packFolder, files, scratch });
    const paygym = await mirror({
      name: 'paygym',
      folder: packageRoot,
      files: new Map([['package.json', textFile(await readFile(join(packageRoot, 'package.json'), 'utf8'))]]),
      mounted: ['dist'],
      scratch,
    });
    const order: Order = {
      entryFile: pack.inside(entryFile),
      taskId: task.id,
      stack: stack && volumePath('stack'),
      draft: draft && { ...draft, text: { ...draft.text, folder: pack.inside(draft.text.folder) } },
      rounds,
    };
    await writeFile(join(orders, 'order'), serialize(order));

    const browser = await browserAccess();
    const sandbox = await bubblewrap.open({
      workspace,
      // Twice: packages remember where a sandbox has them, and the app's workspace is linked to the volume.
      stack,
      readOnlyVolumes: {
        order: orders,
        ...(stack && { stack }),
        ...pack.volumes,
        ...paygym.volumes,
        ...browser.volumes,
      },
      limits: { reservedBytes: RESERVED_BYTES },
    });
    try {
      const program = paygym.inside(join(packageRoot, 'dist/src/drafts/trial/inside.js'));
      const result = await runCommand(sandbox, ['node', program, join(volumePath('order'), 'order')], {
        timeoutMs,
        signal,
        env: browser.env,
        maxOutputBytes: MAX_OUTPUT_BYTES,
      });
      signal.throwIfAborted();
      // Evidence is committed, and the layout inside follows this machine's.
      const withoutPaths = (text: string): string =>
        text.replaceAll(`${pack.inside(packFolder)}/`, '').replaceAll(paygym.inside(packageRoot), 'paygym');
      const cause = sandbox.endedBecause ?? `it exited with ${result.signal ?? `code ${result.code}`}`;
      return {
        reports: reportsIn(withoutPaths(result.stdout)),
        timedOut: result.timedOut,
        ending: `${cause}. ${withoutPaths(result.stderr).slice(-ERRORS_SHOWN_LENGTH)}`.trim(),
      };
    } finally {
      await sandbox.close();
    }
  } finally {
    await removeFolder(scratch);
  }
}

/** A Chromium that is not among the system's programs is mounted with the files beside it. */
async function browserAccess(): Promise<{ volumes: Record<string, string>; env: Record<string, string> }> {
  const found = await findChromium();
  if (!found) return { volumes: {}, env: {} };
  const program = realpathSync(found);
  if (isAlwaysVisible(program)) return { volumes: {}, env: { PAYGYM_CHROMIUM: program } };
  const folder = dirname(program);
  // Only a browser's own folder: a script that starts one may lie in the user's home.
  if (!existsSync(join(folder, 'icudtl.dat'))) return { volumes: {}, env: {} };
  const inside = join(volumePath('chromium'), relative(folder, program));
  return { volumes: { chromium: folder }, env: { PAYGYM_CHROMIUM: inside } };
}
