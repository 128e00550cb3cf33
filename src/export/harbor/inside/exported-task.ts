import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Task } from '../../../contract/task.js';
import { loadTask } from '../../../run/catalogue.js';
import { GRADING_FILE, type GradingSettings, PACK_FOLDER, TESTS_FOLDER } from '../layout.js';

/** The task that this container was exported for. */
export async function loadExportedTask(): Promise<{ task: Task; settings: GradingSettings }> {
  const settings: GradingSettings = JSON.parse(await readFile(join(TESTS_FOLDER, GRADING_FILE), 'utf8'));
  const packs = settings.packEntry ? [join(TESTS_FOLDER, PACK_FOLDER, settings.packEntry)] : [];
  return { task: await loadTask(settings.task, { packs }), settings };
}
