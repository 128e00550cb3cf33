// The shapes of a draft's two data files.
import { z } from 'zod';

/** A static check reads the source, and a trial cannot tell that from knowing the mutant by sight. */
const DRAFT_LAYERS = ['unit', 'integration', 'e2e'] as const;

const sentence = z.string().trim().min(1).max(300);
const sourceText = z.string().regex(/^[^\0]*$/, 'It must be plain text.');

const edit = z.strictObject({
  file: z.string().min(1).describe('A path in the reference, without "reference/".'),
  find: sourceText.min(1).describe('Text that occurs in that file exactly once.'),
  replace: sourceText,
});

export const definitionSchema = z.strictObject({
  requirement: z.string().min(1),
  title: sentence.describe('What a pass shows, as one sentence.'),
  layer: z
    .enum(DRAFT_LAYERS)
    .default('integration')
    .describe('unit for a single request, e2e for a check that uses a browser.'),
  exclusive: z
    .boolean()
    .default(false)
    .describe('True if it kills the app, moves a clock or sets a fault that other checks would meet.'),
  mutant: z.strictObject({
    bug: sentence.describe('The one bug that the edits plant.'),
    edits: z.array(edit).min(1).max(20),
  }),
});

/** All of a draft but its check's code. */
export type Definition = z.infer<typeof definitionSchema>;

const observationSchema = z.object({
  solution: z.enum(['reference', 'mutant', 'starter']),
  seed: z.int(),
  status: z.enum(['pass', 'fail', 'no-evidence']),
  sent: z.array(z.string()),
  expected: z.string(),
  happened: z.string(),
  /** The task's own items that ran beside it and passed. */
  beside: z.array(z.string()),
});

/** What the drafted check showed on one solution. */
export type Observation = z.infer<typeof observationSchema>;

const REJECTION_KINDS = [
  'malformed',
  'does-not-compile',
  'forbidden-code',
  'mutant-does-not-apply',
  'hangs',
  'throws',
  'reads-the-source',
  'fails-the-reference',
  'disturbs-other-checks',
  'cannot-fail',
  'no-evidence-on-the-mutant',
  'mutant-breaks-too-much',
  'passes-on-the-starter',
] as const;

const rejection = z.object({ kind: z.enum(REJECTION_KINDS), detail: z.string() });
export type Rejection = z.infer<typeof rejection>;

const trial = z.object({
  /** A digest of the draft and the pack as they were tried. With any other, this evidence is stale. */
  subject: z.string(),
  observations: z.array(observationSchema),
  /** Absent when the draft held. */
  rejection: rejection.optional(),
});
export type Trial = z.infer<typeof trial>;

const review = z.object({
  decision: z.enum(['accepted', 'rejected']),
  by: z.string(),
  at: z.iso.datetime(),
  /** True when what was decided on is not what the model wrote. */
  edited: z.boolean(),
  note: z.string().optional(),
  /** A digest of all that was decided on. With any other, the decision is withdrawn. */
  seal: z.string(),
});
export type Review = z.infer<typeof review>;

export const recordSchema = z.object({
  canary: z.string(),
  /** `provider/model`. */
  draftedBy: z.string(),
  draftedAt: z.iso.datetime(),
  /** A digest of the files as the model wrote them. */
  drafted: z.string(),
  trial,
  review: review.optional(),
});
export type DraftRecord = z.infer<typeof recordSchema>;
