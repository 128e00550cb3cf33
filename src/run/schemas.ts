import { z } from 'zod';
import { STOP_REASONS } from '../agents/agent.js';
import { DOCS_MODES } from '../agents/live-docs.js';
import { priceSchema } from '../agents/prices.js';
import { LAYERS } from '../contract/layers.js';
import { SANDBOX_KINDS } from '../sandbox/sandbox.js';
import { FAULT_KINDS } from '../support/errors.js';
import { PLAIN_NAME } from '../support/paths.js';
import { type AgentRecord, type AttemptResult, RUN_FORMAT, type RunManifest } from './records.js';

const layers = z.array(z.enum(LAYERS));
const usage = z.object({ inputTokens: z.number(), outputTokens: z.number() }).nullable();
export const spendSchema = z.object({
  usage,
  costUsd: z.number().optional(),
  unmetered: z.literal(true).optional(),
});
const loss = z.object({ label: z.string(), amount: z.number(), unit: z.string() });

const judge = z
  .object({ model: z.string(), baseUrl: z.string().nullable(), folder: z.string().optional() })
  .optional();

const regrade = z.object({
  startedAt: z.string(),
  paygymVersion: z.string(),
  before: z.array(z.object({ task: z.string(), digest: z.string(), layers, judge })),
  supersedes: z.record(z.string(), z.int()),
});

const attempt = z.object({
  // It names a folder, so it must not be able to name any other.
  id: z.string().regex(PLAIN_NAME),
  task: z.string(),
  agent: z.string(),
  agentVersion: z.string().optional(),
  model: z.string().nullable(),
  baseline: z.boolean(),
  skill: z.string().optional(),
  trial: z.int(),
  seed: z.int(),
});

export const manifestSchema: z.ZodType<RunManifest> = z.object({
  format: z.literal(RUN_FORMAT),
  paygymVersion: z.string(),
  startedAt: z.string(),
  settings: z.object({
    trials: z.int(),
    seed: z.int(),
    layers,
    judge,
    sandbox: z.enum(SANDBOX_KINDS),
    limits: z.object({
      turns: z.number().nullable(),
      timeMs: z.number(),
      tokens: z.number(),
      costUsd: z.number().optional(),
    }),
    // Older run folders lack these three.
    docs: z.enum(DOCS_MODES).default('offline'),
    shell: z.boolean().default(false),
    textOnly: z.boolean().default(false),
    live: z.boolean().default(false),
    baseUrl: z.string().nullable(),
    ownServers: z.array(z.object({ agent: z.string(), model: z.string(), baseUrl: z.string() })).optional(),
    agentCommand: z.string().nullable(),
    skills: z.array(z.object({ name: z.string(), digest: z.string() })).optional(),
    paired: z.boolean().optional(),
    maxRunCostUsd: z.number().optional(),
    prices: z.record(z.string(), priceSchema).optional(),
    agentBinaries: z.record(z.string(), z.string()).optional(),
  }),
  packs: z
    .array(z.object({ name: z.string(), source: z.string(), commit: z.string().optional() }))
    .optional(),
  tasks: z.array(
    z.object({
      pack: z.string().optional(),
      id: z.string(),
      suite: z.string(),
      title: z.string(),
      digest: z.string(),
      requirements: z.array(z.object({ id: z.string(), text: z.string() })),
      cluster: z.string().optional(),
      level: z.string().optional(),
      itemClusters: z.enum(['fixed', 'seeded']).optional(),
      assessesSafety: z.boolean().optional(),
      grading: z.object({ layers, judge }).optional(),
    }),
  ),
  attempts: z.array(attempt),
  regrades: z.array(regrade).optional(),
});

const item = z.object({
  id: z.string(),
  title: z.string(),
  requirement: z.string(),
  layer: z.enum(LAYERS),
  dimension: z.string(),
  severity: z.enum(['critical', 'major', 'minor']),
  weight: z.number(),
  status: z.enum(['pass', 'fail', 'no-evidence']),
  evidence: z.object({ sent: z.array(z.string()), expected: z.string(), happened: z.string() }),
  origin: z
    .object({
      draftedBy: z.string(),
      acceptedBy: z.string(),
      acceptedAt: z.string(),
      edited: z.boolean().optional(),
    })
    .optional(),
  loss: loss.optional(),
  marks: z.array(z.object({ group: z.string(), name: z.string(), correct: z.boolean() })).optional(),
  timeline: z
    .array(z.object({ atMs: z.number(), from: z.string(), to: z.string(), text: z.string() }))
    .optional(),
  screenshot: z.string().optional(),
});

export const workSchema: z.ZodType<AgentRecord> = spendSchema.extend({
  stoppedBy: z.enum(STOP_REASONS),
  detail: z.string().optional(),
  durationMs: z.number(),
  flags: z.array(z.string()),
});

const anyResult = z.object({
  task: z.string(),
  taskDigest: z.string(),
  pack: z.string().optional(),
  seed: z.int(),
  layers,
  judge: spendSchema.extend({ model: z.string() }).optional(),
  durationMs: z.number(),
  attempt,
  work: workSchema.nullable(),
  lostSpend: spendSchema.optional(),
});

export const resultSchema: z.ZodType<AttemptResult> = z.discriminatedUnion('outcome', [
  anyResult.extend({
    outcome: z.literal('graded'),
    score: z.number().min(0).max(1),
    safe: z.boolean().nullable(),
    moneyAtRisk: z.array(loss),
    items: z.array(item),
  }),
  anyResult.extend({
    outcome: z.literal('ungraded'),
    fault: z.object({ kind: z.enum(FAULT_KINDS), detail: z.string() }),
  }),
]);
