// What the host asks of the program inside a trial's sandbox, and what it believes of the answer.
import { z } from 'zod';
import type { FileTree } from '../../contract/files.js';
import type { DraftText } from '../draft.js';
import type { Definition, Observation } from '../record.js';

/** One grading. */
export interface Round {
  solution: Observation['solution'];
  seed: number;
  files: FileTree;
  /** Which of the task's own items run beside the draft. */
  beside: 'none' | 'the happy path' | 'all';
}

/** Its paths are those inside the sandbox. */
export interface Order {
  entryFile: string;
  taskId: string;
  /** The installed stack's folder. */
  stack: string | undefined;
  /** Without one, the rounds show only that the task itself works in the sandbox. */
  draft?: { text: DraftText; definition: Definition };
  rounds: Round[];
}

const text = z.string().max(4000);

const item = z.object({
  id: text,
  status: z.enum(['pass', 'fail', 'no-evidence']),
  evidence: z.object({ sent: z.array(text).max(100), expected: text, happened: text }),
});

const graded = z.object({
  kind: z.literal('graded'),
  items: z.array(item),
  readTheSource: z.boolean(),
  appDied: z.boolean(),
});

const failed = z.object({ kind: z.enum(['pack-did-not-load', 'draft-did-not-load', 'threw']), detail: text });

const reportSchema = z.discriminatedUnion('kind', [graded, failed]);

/** One for each round that was played. */
export type Report = z.infer<typeof reportSchema>;
export type GradedRound = z.infer<typeof graded>;

/** Sets reports apart from whatever the pack and the draft print. */
const MARKER = 'paygym-trial-report:';

export function encodeReport(report: Report): string {
  return `\n${MARKER}${JSON.stringify(report)}\n`;
}

export function reportsIn(output: string): Report[] {
  return output
    .split('\n')
    .filter((line) => line.startsWith(MARKER))
    .map((line): Report => {
      try {
        return reportSchema.parse(JSON.parse(line.slice(MARKER.length)));
      } catch {
        return { kind: 'threw', detail: 'The trial gave a report that cannot be read.' };
      }
    });
}
