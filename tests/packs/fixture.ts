import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { scratchFolder } from '../support/scratch.js';

export type Files = Record<string, string | undefined>;

export const TASK_ID = 'ward/dose';

/** The check is on line 9. */
export const TASK = `import { defineTask } from 'paygym';
import { LIMIT } from '../../shared/limit.js';

export const task = defineTask({
  id: '${TASK_ID}',
  folder: import.meta.dirname,
  startWorld: async () => ({}),
  checks: [{ id: 'capped', title: 'The dose is capped.', requirement: 'cap', layer: 'static', check(check) {
    const dose = Number(check.files.get('dose.txt')?.data);
    const loss = { label: 'over the cap', amount: dose - LIMIT, unit: 'tablets' };
    check.expect(dose <= LIMIT, { expected: 'a capped dose', happened: String(dose), loss });
  } }],
  mutants: [{ id: 'more', bug: 'Too much.', edits: [{ file: 'dose.txt', find: '2', replace: '9' }], caughtBy: ['capped'] }],
  // more
});
`;

export const RUBRIC = `title: Cap the dose
brief: The ward hands out too much.
conventions: The dose is in dose.txt.
requirements:
  - { id: cap, text: No dose is above the cap., severity: critical }
`;

export const ENTRY = `import { task } from './tasks/dose/task.js';
export default { name: 'ward', tasks: [task], skills: ['skills/safe-dosing'] };
`;

const WARD: Files = {
  'pack.ts': ENTRY,
  'shared/limit.ts': 'export const LIMIT: number = 2;\n',
  'skills/safe-dosing/SKILL.md': '---\nname: safe-dosing\ndescription: How to cap a dose.\n---\nCap it.\n',
  'tasks/dose/task.ts': TASK,
  'tasks/dose/rubric.yaml': RUBRIC,
  'tasks/dose/starter/dose.txt': '32',
  'tasks/dose/reference/dose.txt': '2',
};

/** The task's file, with further properties on line 14. */
export function taskWith(properties: string): Files {
  return { 'tasks/dose/task.ts': TASK.replace('// more', properties) };
}

export async function writeFiles(folder: string, files: Files): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    if (text === undefined) continue;
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}

/** A pack of one task that needs no app. A change to `undefined` leaves that file out. */
export async function writePack(changes: Files = {}, folder?: string): Promise<string> {
  const target = folder ?? join(await scratchFolder(), 'ward');
  await writeFiles(target, { ...WARD, ...changes });
  return target;
}

/** Commits everything in the folder, on main, and returns the commit. */
export async function commitAll(folder: string): Promise<string> {
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  const git = (...args: string[]) => execa('git', [...author, ...args], { cwd: folder });
  await git('init', '--quiet', '--initial-branch=main');
  await git('add', '--all');
  await git('commit', '--quiet', '--message=Change the pack');
  return (await git('rev-parse', 'HEAD')).stdout;
}
