import { relative, sep } from 'node:path';
import type { FileTree } from '../../contract/files.js';
import type { Requirement } from '../../contract/task.js';
import { instructionOf } from '../../contract/texts.js';
import { isWithin } from '../../support/paths.js';
import { plural } from '../../support/text.js';
import { CHECK_FILE, DRAFTS_FOLDER } from '../draft.js';
import type { DraftableTask } from '../draftable.js';
import { taskPath } from './materials.js';

const MAX_QUOTED_LENGTH = 60_000;
const MAX_LISTED_FILES = 300;
const ALWAYS_QUOTED = ['paygym/contract/check.d.ts', 'paygym/support/random.d.ts'];

export function systemPrompt(tries: number): string {
  return `You write one automated check for one requirement of a programming task, and a mutant that proves it.
The check will grade other people's solutions, so it must pass every correct one and fail the ones that break the requirement.

The check is a TypeScript module whose default export is an async function of a \`Check<World>\`:

  import type { Check } from 'paygym';
  export default async function (check: Check<World>): Promise<void> {
    const world = await check.world();
    check.step('What it does');
    check.expect(holds, { expected: 'what should be so', happened: 'what was seen' });
  }

- Judge behaviour from outside, through the task's world. Never read check.files or the app's source.
- Demand only what follows from the requirement, the instruction and the docs, not what the reference happens to do.
- Doing nothing must earn nothing. Before showing that something is refused, show inside check.given that its honest form is accepted.
- Trust no claim of the app's: compare what it says with what the task's services recorded.
- Take ids and amounts from check.random. Other checks use the same app at the same time, so use your own records, or set exclusive.
- Wait for events, never for a fixed time. Throw nothing, whatever the app answers: read its JSON with fieldsOf, which fails the check on a bad reply.
- Import only with import statements: 'paygym', Node.js modules, and the pack's code by relative path. No other draft.

The mutant is a few edits of the reference that plant one believable bug against this requirement and leave the rest working.

Read what you need with read_file and search_files, then call submit_draft. A draft is kept when the check passes on the
reference, on several seeds and beside the other checks, fails on the mutant while the happy path still passes,
and does not pass on the untouched starter. Otherwise you get the evidence. You have ${plural(tries, 'submission')}. A person reviews what is kept.
Nobody will answer a question. A reply without a tool call ends your work: send one, with the reason, if the requirement cannot be checked.`;
}

export interface Assignment {
  requirement: Requirement;
  draftId: string;
  /** What reviewers said when they rejected earlier drafts for it. */
  notes: readonly string[];
}

export function assignmentPrompt(task: DraftableTask, assignment: Assignment, materials: FileTree): string {
  const { requirement, draftId, notes } = assignment;
  const existing = task.items.map(
    (item) =>
      `- ${item.id}${item.id === task.happyPath ? ' (the happy path)' : ''}, for ${item.requirement}: ${item.title}`,
  );
  const folder = taskPath(task);
  return [
    `# Write a check for the ${(requirement.kind ?? 'requirement').replace('-', ' ')} "${requirement.id}"`,
    requirement.text,
    ...(requirement.test ? [`How its author would test it: ${requirement.test}`] : []),
    ...notes.map((note) => `A reviewer rejected an earlier draft: ${note}`),
    `Your check will be ${folder}/${DRAFTS_FOLDER}/${draftId}/${CHECK_FILE}, so it imports ${folder}/x.ts as '../../x.js'.`,
    '# The checks that the task has',
    existing.join('\n') || 'None yet.',
    '# What solvers are told',
    instructionOf(task),
    '# The files that you can read',
    listing(materials),
    ...quoted(materials, task),
  ].join('\n\n');
}

function listing(materials: FileTree): string {
  // A real project's reference may be long enough to crowd out the rest.
  const isOfReference = (path: string): number => Number(path.startsWith('reference/'));
  const paths = [...materials.keys()].sort((a, b) => isOfReference(a) - isOfReference(b));
  const more = paths.length - MAX_LISTED_FILES;
  const note = more > 0 ? [`(${more} more, which search_files finds)`] : [];
  return [...paths.slice(0, MAX_LISTED_FILES), ...note].join('\n');
}

/** The code that the pack runs, as far as it fits: the task's own first, from the top of its folder down. */
function quoted(materials: FileTree, task: DraftableTask): string[] {
  const rank = (path: string): number =>
    isWithin(task.folder, path) ? path.split(sep).length : Number.MAX_SAFE_INTEGER;
  const code = task.pack.imports
    .toSorted((a, b) => rank(a) - rank(b))
    .map((path) => `pack/${relative(task.pack.folder, path)}`);
  const sections: string[] = [];
  let room = MAX_QUOTED_LENGTH;
  for (const path of [...ALWAYS_QUOTED, ...code]) {
    const text = materials.get(path)?.data.toString();
    if (text === undefined || text.length > room) continue;
    room -= text.length;
    sections.push(`# ${path}\n\n${text}`);
  }
  return sections;
}
