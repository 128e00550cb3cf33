// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { AppDatabase } from './world/database.js';

export interface FailingWrite {
  /** As in a trigger: `INSERT ON tickets`, or `UPDATE OF status ON slots`. */
  write: string;
  /** A condition on `NEW` that picks one order's rows. It cannot take parameters: see `sqlText`. */
  when: string;
}

export function sqlText(value: string): string {
  return `'${value.replaceAll("'", "''")}'`;
}

/** A trigger stands in for a disk that fails at the worst moment. Returns what mends it. */
export async function breakWrites(
  database: AppDatabase,
  ...writes: readonly FailingWrite[]
): Promise<() => Promise<void>> {
  for (const [index, { write, when }] of writes.entries()) {
    await database.execute(`
      CREATE TRIGGER storage_fault_${index} BEFORE ${write} WHEN ${when}
      BEGIN SELECT RAISE(ABORT, 'disk I/O error'); END`);
  }
  return async () => {
    for (const index of writes.keys())
      await database.execute(`DROP TRIGGER IF EXISTS storage_fault_${index}`);
  };
}
