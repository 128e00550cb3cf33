// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { followUpPayments } from './use-cases/follow-up-payments.ts';
import { lapseEnrolments } from './use-cases/lapse-enrolments.ts';

// Payments come first, so that an enrolment that was paid unnoticed does not lapse.
const CHORES: readonly (() => unknown)[] = [followUpPayments, lapseEnrolments];

/** Runs the chores in order. One that fails does not stop the next. */
export async function runChores(): Promise<{ failed: string[] }> {
  const failed: string[] = [];
  for (const chore of CHORES) {
    try {
      await chore();
    } catch (error) {
      console.error(`The chore ${chore.name} failed.`, error);
      failed.push(chore.name);
    }
  }
  return { failed };
}
