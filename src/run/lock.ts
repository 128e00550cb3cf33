// Each process writes a file of its own, and then looks for those of others. So no two can both find the folder free,
// and a dead holder's file can be removed without a race for its name.
import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, UsageError } from '../support/errors.js';
import { parseJson } from '../support/json.js';
import { printable } from '../support/printable.js';
import { removeScratchOf, SCRATCH_TAG } from '../support/scratch.js';
import { type Holder, holderSchema, isAtWork, thisProcess } from './lock-holder.js';

export const LOCK_FILE = /^\.lock-([0-9a-f]{8})$/;

const HEARTBEAT_MS = 10_000;
/** How long a holder on another machine may be silent. */
const SILENCE_MINUTES = 2;

/** Does `work` as the only process in a run's folder. Its signal aborts if another machine takes the folder over. */
export async function withRunLock<Result>(
  directory: string,
  command: string,
  work: (lockLost: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const path = join(directory, `.lock-${SCRATCH_TAG}`);
  const self = thisProcess(command, directory);
  const lost = new AbortController();
  const heartbeat = setInterval(() => beat(path, lost), HEARTBEAT_MS).unref();
  try {
    writeFileSync(path, `${JSON.stringify(self)}\n`);
    await clearOtherHolders(directory, self);
    // Another process may have read the file before its text was there, and removed it.
    beat(path, lost);
    lost.signal.throwIfAborted();
    return await work(lost.signal);
  } finally {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  }
}

function beat(path: string, lost: AbortController): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') return;
    lost.abort(new UsageError(`${path} is gone, so another process may have taken the run over.`));
  }
}

async function clearOtherHolders(directory: string, self: Holder): Promise<void> {
  for (const name of readdirSync(directory)) {
    const tag = LOCK_FILE.exec(name)?.[1];
    if (tag === undefined || tag === SCRATCH_TAG) continue;
    const path = join(directory, name);
    const lock = readLock(path);
    if (lock) assertGone(lock, self, { directory, path });
    rmSync(path, { force: true });
    // The holder of a copied lock may be at work in the original.
    if (lock?.holder.folder === self.folder) await removeScratchOf(tag);
  }
}

interface Lock {
  holder: Holder;
  silentMs: number;
}

/** Undefined for a file that is gone or half written. */
function readLock(path: string): Lock | undefined {
  try {
    const status = statSync(path);
    const holder = status.isFile() && holderSchema.safeParse(parseJson(readFileSync(path, 'utf8'))).data;
    return holder ? { holder, silentMs: Date.now() - status.mtimeMs } : undefined;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

function assertGone({ holder, silentMs }: Lock, self: Holder, at: { directory: string; path: string }): void {
  const isSeenAtWork = isAtWork(holder, self);
  if (!(isSeenAtWork ?? silentMs < SILENCE_MINUTES * 60_000)) return;
  const who = `\`paygym ${holder.command}\` (process ${holder.pid} on ${holder.host}, since ${holder.since})`;
  const fix = isSeenAtWork
    ? 'Wait for it, or stop it.'
    : `If that has ended, wait ${SILENCE_MINUTES} minutes or delete ${at.path}.`;
  throw new UsageError(printable(`${at.directory} is in use by ${who}. ${fix}`));
}
