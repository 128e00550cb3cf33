// A pack is not type-checked when it runs, so its shape is checked here. Fields that paygym does not know are let be.
import { z } from 'zod';
import { SEVERITIES } from '../contract/grade.js';
import { LAYERS } from '../contract/layers.js';
import { MAX_SEEDS_TO_VERIFY, REQUIREMENT_KINDS } from '../contract/task.js';
import { clip } from '../support/text.js';

const MAX_ID_LENGTH = 80;
const MAX_PROBLEMS = 5;
const MAKE_ABSOLUTE = 'must be an absolute path, made from import.meta.dirname';

const text = z.string().regex(/\S/, 'must not be empty');
const code = z.custom((value) => typeof value === 'function', 'must be a function');
const shortText = z.string().max(MAX_ID_LENGTH, `must have at most ${MAX_ID_LENGTH} characters`);
const absolutePath = z.string().regex(/^\//, MAKE_ABSOLUTE);
/** These become parts of file names, commands and globs. */
const id = shortText.regex(
  /^\w[\w.:/-]*$/,
  'must be letters, digits and any of _ . : / -, such as "no-replay"',
);
const taskId = shortText.regex(
  /^[a-z0-9][a-z0-9._-]*(\/[a-z0-9][a-z0-9._-]*)*$/,
  'must be lower-case letters, digits and any of _ . -, in parts joined by "/", such as "clinic/refills"',
);

const requirement = z.object({
  id: text,
  text,
  kind: z.enum(REQUIREMENT_KINDS).optional(),
  severity: z.enum(SEVERITIES).optional(),
  dimension: text.optional(),
  test: z.string().optional(),
});

const item = z
  .object({
    id,
    title: text,
    requirement: text,
    dimension: text,
    severity: z.enum(SEVERITIES),
    layer: z.enum(LAYERS),
    exclusive: z.boolean().optional(),
    check: code.optional(),
    question: text.optional(),
  })
  .refine(({ layer, check }) => layer === 'judge' || check, { path: ['check'] })
  .refine(({ layer, question }) => layer !== 'judge' || question, { path: ['question'] });

const mutant = z.object({
  id,
  bug: text,
  edits: z.array(z.object({ file: text, find: z.string().min(1, 'must not be empty'), replace: z.string() })),
  caughtBy: z.array(text),
});

const share = z.number().min(0).max(1);
const baseline = z.object({
  id,
  description: text,
  files: code,
  expected: z.object({
    minScore: share.optional(),
    maxScore: share.optional(),
    unsafe: z.literal(true).optional(),
  }),
});

const stack = z
  .object({
    name: shortText.regex(/^[^/]+$/, 'must be a name without "/"'),
    directory: z.string(),
    recipe: z.object({}).optional(),
  })
  .refine(({ directory, recipe }) => recipe || absolutePath.safeParse(directory).success, {
    path: ['directory'],
    message: MAKE_ABSOLUTE,
  });

const task = z.object({
  id: taskId,
  suite: id,
  title: text,
  brief: z.string(),
  conventions: z.string(),
  requirements: z.array(requirement),
  items: z.array(item),
  assessesSafety: z.boolean(),
  checklist: z.object({ subject: text, terms: z.string() }).optional(),
  folder: absolutePath.optional(),
  cluster: text.optional(),
  level: text.optional(),
  itemClusters: z.enum(['fixed', 'seeded']).optional(),
  stack: stack.optional(),
  research: z.object({ answerFile: text, turns: z.int().positive(), docsOrigin: text }).optional(),
  offersBrowser: z.boolean().optional(),
  sources: z.array(text),
  starter: code,
  reference: code,
  docs: code,
  happyPath: text.optional(),
  seedsToVerify: z.int().positive().max(MAX_SEEDS_TO_VERIFY).optional(),
  verifiedOnOneSeed: z.array(z.enum(['starter', 'baselines', 'mutants'])).optional(),
  mutants: z.array(mutant),
  seededMutants: code.optional(),
  baselines: z.array(baseline),
  startPractice: code.optional(),
  live: code.optional(),
  startWorld: code,
  settleWorld: code.optional(),
  isWorldBroken: code.optional(),
});

const pack = z.object({
  name: shortText.regex(/^[@\w][\w@./ -]*$/, 'must be a plain name, such as "clinic"'),
  tasks: z.array(task).min(1, 'must hold at least one task'),
  skills: z.array(text).optional(),
});

/** What keeps a default export from being a pack, each with its place and what belongs there. */
export function shapeProblems(exported: unknown): string[] {
  const issues = pack.safeParse(exported, { error: demandOf }).error?.issues ?? [];
  const problems = [...new Set(issues.map((issue) => describe(issue, exported)))];
  const more = problems.length - MAX_PROBLEMS;
  return more > 0 ? [...problems.slice(0, MAX_PROBLEMS), `and ${more} more`] : problems;
}

function demandOf(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  if (issue.code === 'too_small') return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
  if (issue.code === 'too_big') return `must be at most ${issue.maximum}`;
  if (issue.code !== 'invalid_type') return undefined;
  return `must be ${/^[aeiou]/.test(issue.expected) ? 'an' : 'a'} ${issue.expected}`;
}

/** Names entries by their ids: `tasks["clinic/refills"].items["no-replay"].layer`. */
function describe({ path, message }: z.core.$ZodIssue, exported: unknown): string {
  let value = exported;
  let place = '';
  for (const key of path) {
    if (value instanceof Promise) break;
    value = Object(value)[key];
    const name: unknown = Object(value).id;
    if (typeof key === 'number') place += `[${typeof name === 'string' ? quote(name) : key}]`;
    else place += `${place && '.'}${String(key)}`;
  }
  place ||= 'the default export';
  if (value === undefined) return `${place} is missing`;
  if (value instanceof Promise) return `${place} is a promise, so await it`;
  return `${place} ${message}${typeof value === 'string' ? `, not ${quote(value)}` : ''}`;
}

function quote(value: string): string {
  return JSON.stringify(clip(value, 40));
}
