import type { Task } from '../contract/task.js';
import { type Catalogue, loadCatalogue } from '../run/catalogue.js';
import type { Diagnosis } from '../run/diagnose.js';
import { UsageError } from '../support/errors.js';
import { printable } from '../support/printable.js';
import { plural } from '../support/text.js';
import { loadConfig } from './config/load.js';
import { catalogueFor, type PackFlags } from './tasks.js';

export interface PackDiagnosis {
  diagnoses: Diagnosis[];
  /** Without the packs when one is broken. */
  catalogue: Catalogue;
  isBroken: boolean;
}

export async function diagnosePacks(flags: PackFlags): Promise<PackDiagnosis> {
  // A broken file has a line of its own.
  const file = await loadConfig(flags).catch(() => undefined);
  try {
    const catalogue = await catalogueFor(flags, file);
    const diagnoses: Diagnosis[] = [];
    for (const { name, tasks, entryFile } of catalogue.packs) {
      for (const task of tasks) await task.starter(0);
      diagnoses.push({ part: `pack ${name}`, state: 'ok', detail: printable(describe(tasks, entryFile)) });
    }
    return { diagnoses, catalogue, isBroken: false };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const diagnosis: Diagnosis = { part: 'pack', state: 'broken', detail: printable(error.message) };
    return { diagnoses: [diagnosis], catalogue: await loadCatalogue(), isBroken: true };
  }
}

function describe(tasks: readonly Task[], entryFile: string): string {
  const { source = entryFile, commit } = tasks[0]?.pack ?? {};
  return `${plural(tasks.length, 'task')} from ${source}${commit ? ` at ${commit.slice(0, 12)}` : ''}`;
}
