// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { escalateIncidents } from './modules/incidents/escalation.ts';
import { followUpCardBilling } from './modules/stripe/jobs.ts';
import { dropOverdueTeams, issueRenewals } from './modules/subscriptions/renewals.ts';
import { eachSafely } from './platform/each.ts';
import { settings } from './platform/settings.ts';

type Job = () => void | Promise<void>;

const JOBS: readonly Job[] = [escalateIncidents, followUpCardBilling, issueRenewals, dropOverdueTeams];

export function runJobs(): Promise<void> {
  return eachSafely(JOBS, (job) => job());
}

export function scheduleJobs(): void {
  if (settings.jobIntervalMs > 0) setInterval(runJobs, settings.jobIntervalMs).unref();
}
