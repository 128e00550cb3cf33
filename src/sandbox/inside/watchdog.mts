import { readdirSync, readFileSync } from 'node:fs';

export interface WatchedLimits {
  memoryBytes: number;
  processes: number;
}

export type Breach = 'memory' | 'processes';

const INTERVAL_MS = 250;

/**
 * Enforces the limits that hold for a sandbox as a whole, by reading its own /proc. Resource limits
 * count memory per process only and do not bind root's process count, and cgroups are not open to ordinary users.
 * Returns the function that stops watching.
 */
export function watchLimits(
  proc: string,
  limits: WatchedLimits,
  onBreach: (breach: Breach) => void,
): () => void {
  const timer = setInterval(() => {
    const breach = findBreach(proc, limits);
    if (breach) onBreach(breach);
  }, INTERVAL_MS).unref();
  return () => clearInterval(timer);
}

export function describeBreach(breach: Breach, limits: WatchedLimits): string {
  if (breach === 'processes') return `it ran more than ${limits.processes} processes`;
  return `it used more than ${limits.memoryBytes / 1024 / 1024} MiB of memory`;
}

function findBreach(proc: string, limits: WatchedLimits): Breach | undefined {
  const pids = listProcesses(proc);
  if (pids.length > limits.processes) return 'processes';
  const usedBytes = pids.reduce((sum, pid) => sum + privateMemoryBytes(`${proc}/${pid}/status`), 0);
  return usedBytes > limits.memoryBytes ? 'memory' : undefined;
}

function listProcesses(proc: string): string[] {
  try {
    return readdirSync(proc).filter((name) => /^\d+$/.test(name));
  } catch {
    return [];
  }
}

function privateMemoryBytes(statusPath: string): number {
  try {
    const figures = readFileSync(statusPath, 'latin1').matchAll(/^Rss(?:Anon|Shmem):\s+(\d+) kB$/gm);
    return [...figures].reduce((sum, [, kibibytes]) => sum + Number(kibibytes) * 1024, 0);
  } catch {
    // The process ended between the listing and the reading.
    return 0;
  }
}
