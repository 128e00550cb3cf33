import { AsyncLocalStorage } from 'node:async_hooks';

/** Whether other checks may be running beside the one that led to this call. */
const hasCompany = new AsyncLocalStorage<boolean>();

export function runInCompany<T>(work: () => T): T {
  return hasCompany.run(true, work);
}

export function runAlone<T>(work: () => T): T {
  return hasCompany.run(false, work);
}

/** A check that upsets those beside it would make them fail by chance, so that is refused every time. */
export function assertAlone(deed: string, otherFix = ''): void {
  if (!hasCompany.getStore()) return;
  throw new Error(`it ${deed} while other checks are running. Give it \`exclusive: true\`${otherFix}.`);
}
