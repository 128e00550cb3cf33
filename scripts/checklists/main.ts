// Writes docs/checklists from the rubrics of the last build.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CHECKLISTS_FOLDER, checklistPages } from './pages.js';

await mkdir(CHECKLISTS_FOLDER, { recursive: true });
for (const [name, text] of Object.entries(await checklistPages())) {
  await writeFile(join(CHECKLISTS_FOLDER, name), text);
  console.log(`Wrote docs/checklists/${name}`);
}
