import { escalateIncidents } from './modules/incidents/escalation.ts';
import { dropOverdueTeams, issueRenewals } from './modules/subscriptions/renewals.ts';
import { eachSafely } from './platform/each.ts';
import { settings } from './platform/settings.ts';

type Job = () => void | Promise<void>;

const JOBS: readonly Job[] = [escalateIncidents, issueRenewals, dropOverdueTeams];

export function runJobs(): Promise<void> {
  return eachSafely(JOBS, (job) => job());
}

export function scheduleJobs(): void {
  if (settings.jobIntervalMs > 0) setInterval(runJobs, settings.jobIntervalMs).unref();
}
