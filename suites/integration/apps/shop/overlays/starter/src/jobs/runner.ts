import { jobs } from './index.ts';

/** Runs every job once, and names those that failed. */
export async function runJobs(): Promise<{ failed: string[] }> {
  const failed: string[] = [];
  for (const job of jobs) {
    try {
      await job();
    } catch (error) {
      console.error(`The job ${job.name} failed:`, error);
      failed.push(job.name);
    }
  }
  return { failed };
}

/** Returns a function that stops the timer. */
export function scheduleJobs(intervalMs: number): () => void {
  if (intervalMs === 0) return () => {};
  let running = false;
  const timer = setInterval(async () => {
    if (running) return;
    running = true;
    await runJobs();
    running = false;
  }, intervalMs);
  return () => clearInterval(timer);
}
