import { lapseEnrolments } from './use-cases/lapse-enrolments.ts';

const CHORES: readonly (() => unknown)[] = [lapseEnrolments];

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
