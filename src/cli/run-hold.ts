import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { explainFullDisk } from '../run/disk-space.js';
import { withRunLock } from '../run/lock.js';
import type { SandboxKind } from '../sandbox/sandbox.js';
import { printable } from '../support/printable.js';
import { shellCommand } from '../support/shell.js';
import { interruptSignal } from './interrupt.js';
import { announce } from './output.js';

export interface RunHold {
  /**
   * Marks the end of the preparations. From here on Ctrl-C aborts the signal, and an ending that is not a success
   * prints the resume command, with these flags.
   */
  beginWork(resumeFlags: readonly string[]): AbortSignal;
}

/** Does a command's work on a run folder, which must exist, under its lock. */
export async function holdRun(
  directory: string,
  command: string,
  work: (hold: RunHold) => Promise<void>,
): Promise<void> {
  try {
    await withRunLock(directory, command, (lockLost) =>
      work({
        beginWork(resumeFlags) {
          // At the exit, so that it follows the error and survives a second Ctrl-C.
          process.once('exit', (status) => {
            if (status !== 0) offerResume(directory, resumeFlags);
          });
          return AbortSignal.any([interruptSignal(), lockLost]);
        },
      }),
    );
  } catch (error) {
    throw explainFullDisk(error, directory);
  }
}

/** A run folder's own word is not enough to switch off the sandbox. */
export function sandboxFlags(sandbox: SandboxKind): string[] {
  return sandbox === 'none' ? ['--sandbox', 'none'] : [];
}

function offerResume(directory: string, flags: readonly string[]): void {
  if (!existsSync(join(directory, 'run.json'))) return;
  // A folder that starts with a dash would be read as a flag.
  const words = ['paygym', 'resume', directory.replace(/^-/, './-'), ...flags];
  announce(`The run is not finished. To go on with it:\n  ${printable(shellCommand(words))}`);
}
