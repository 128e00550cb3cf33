// A quota needs privileges, so what a sandbox keeps on the host's disk is measured from outside.
import { spawn } from 'node:child_process';
import { statfs } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { DEFAULT_SANDBOX_LIMITS, type SandboxLimits, type SandboxSpec } from './sandbox.js';

type DiskUse = Pick<SandboxLimits, 'diskBytes' | 'diskEntries'>;

const INTERVAL_MS = 250;
/** Measuring walks every folder, so it waits until the disk has lost this share of a limit, to whomever. */
const SHARE_BETWEEN_MEASURES = 1 / 16;
const TOTAL_LINE_LENGTH = 100;

/** Resolves with the limit that the sandbox's writable folders have passed, in words; or with nothing once aborted. */
export async function findDiskBreach(spec: SandboxSpec, signal: AbortSignal): Promise<string | undefined> {
  const limits = { ...DEFAULT_SANDBOX_LIMITS, ...spec.limits };
  const folders = [spec.workspace, ...Object.values(spec.volumes ?? {})];
  let room = await roomAt(spec.workspace);
  let lostBytes = 0;
  let lostEntries = 0;
  while (await delay(INTERVAL_MS, true, { ref: false, signal }).catch(() => false)) {
    const earlier = room;
    room = await roomAt(spec.workspace);
    lostBytes += Math.max(0, earlier.diskBytes - room.diskBytes);
    lostEntries += Math.max(0, earlier.diskEntries - room.diskEntries);
    if (Math.max(lostBytes / limits.diskBytes, lostEntries / limits.diskEntries) < SHARE_BETWEEN_MEASURES)
      continue;
    lostBytes = 0;
    lostEntries = 0;
    const used = await measure(folders, limits.diskEntries, signal);
    if (used.diskEntries > limits.diskEntries)
      return `it kept more than ${limits.diskEntries} files and folders on disk`;
    if (used.diskBytes > limits.diskBytes)
      return `it kept more than ${limits.diskBytes / 1024 / 1024} MiB on disk`;
  }
  return undefined;
}

async function roomAt(folder: string): Promise<DiskUse> {
  const { bfree = 0, bsize = 0, ffree = 0 } = (await statfs(folder).catch(() => undefined)) ?? {};
  return { diskBytes: bfree * bsize, diskEntries: ffree };
}

/** `du` follows no link, reaches any depth and counts real blocks. It prints a line for each entry, then the total. */
function measure(folders: readonly string[], maxEntries: number, signal: AbortSignal): Promise<DiskUse> {
  const du = spawn('du', ['-a', '-k', '-c', '--', ...folders], {
    env: { PATH: process.env.PATH },
    stdio: ['ignore', 'pipe', 'ignore'],
    signal,
  });
  let diskEntries = 0;
  let ending = '';
  du.stdout?.setEncoding('latin1').on('data', (text: string) => {
    diskEntries += text.split('\n').length - 1;
    ending = (ending + text).slice(-TOTAL_LINE_LENGTH);
    if (diskEntries > maxEntries) du.kill();
  });
  return new Promise((resolve) => {
    const finish = (): void => {
      const kibibytes = /\n *(\d+)\ttotal\n$/.exec(ending)?.[1] ?? 0;
      resolve({ diskBytes: Number(kibibytes) * 1024, diskEntries });
    };
    du.on('error', finish).on('close', finish);
  });
}
