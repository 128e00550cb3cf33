import { CHORES } from './chores.ts';

/** A chore that fails does not stop the others. */
export async function runHousekeeping(): Promise<void> {
  for (const chore of CHORES) {
    try {
      await chore();
    } catch (error) {
      console.error(`${chore.name} failed:`, error);
    }
  }
}
