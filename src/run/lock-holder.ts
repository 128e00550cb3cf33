// Who holds a run's lock, and whether that process is still there.
import { execFileSync } from 'node:child_process';
import { readFileSync, readlinkSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { z } from 'zod';

export const holderSchema = z.object({
  command: z.string(),
  host: z.string(),
  pid: z.int().positive(),
  since: z.string(),
  /** Where `pid` has its meaning: a container has its own, and so has a machine after a restart. */
  pidSpace: z.string(),
  /** Tells the process from a later one that got the same id. */
  processStart: z.string(),
  /** Tells the folder from a copy of it, which the holder is not working on. */
  folder: z.string(),
});

export type Holder = z.infer<typeof holderSchema>;

export function thisProcess(command: string, directory: string): Holder {
  return {
    command,
    host: hostname(),
    pid: process.pid,
    since: new Date().toISOString(),
    pidSpace: pidSpace(),
    processStart: startOf(process.pid) ?? '',
    folder: String(statSync(directory, { bigint: true }).ino),
  };
}

/** Undefined when `self` cannot see the holder's processes. */
export function isAtWork(holder: Holder, self: Holder): boolean | undefined {
  if (holder.host !== self.host || holder.pidSpace !== self.pidSpace || self.processStart === '')
    return undefined;
  return holder.folder === self.folder && startOf(holder.pid) === holder.processStart;
}

function pidSpace(): string {
  try {
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
    return `${boot} ${readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    return '';
  }
}

/** Undefined when the process has ended, even if its parent has not yet collected it. */
function startOf(pid: number): string | undefined {
  try {
    const { state, start } = process.platform === 'linux' ? askKernel(pid) : askPs(pid);
    return state.startsWith('Z') ? undefined : start;
  } catch {
    return undefined;
  }
}

function askKernel(pid: number): { state: string; start: string } {
  const status = readFileSync(`/proc/${pid}/stat`, 'utf8');
  // The program's name comes before these, in brackets, and may hold spaces.
  const fields = status.slice(status.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0] ?? '', start: fields[19] ?? '' };
}

function askPs(pid: number): { state: string; start: string } {
  const env = { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' };
  const line = execFileSync('ps', ['-o', 'state=', '-o', 'lstart=', '-p', String(pid)], { env });
  const [state = '', ...start] = line.toString().trim().split(/\s+/);
  return { state, start: start.join(' ') };
}
