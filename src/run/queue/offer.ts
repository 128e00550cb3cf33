// What a worker must know about a run before it takes any of its attempts.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Skill } from '../../agents/skills/skill.js';
import { UsageError } from '../../support/errors.js';
import { PLAIN_NAME, packageVersion } from '../../support/paths.js';
import type { PlannedAttempt, RunManifest, RunSettings } from '../records.js';
import { manifestSchema } from '../schemas.js';
import { encodeTree, pack, parseWith, treeSchema, unpack } from './packing.js';

const PROTOCOL = 1;

export interface Offer {
  /** Its attempts are examples: one of each lane. */
  manifest: RunManifest;
  skills: Skill[];
  /** How long a silent worker keeps its attempts. */
  leaseMs: number;
}

/** Every version must be able to read these two. */
const versionSchema = z.object({ protocol: z.number(), paygymVersion: z.string() });

const offerSchema: z.ZodType<Offer> = z.object({
  manifest: manifestSchema,
  skills: z.array(
    z.object({ name: z.string().regex(PLAIN_NAME), description: z.string(), files: treeSchema }),
  ),
  leaseMs: z.int().min(1000),
});

/** The same for every `resume` of a run, wherever its folder has moved. */
export function runIdOf({ startedAt, settings, attempts }: RunManifest): string {
  return shortHash(JSON.stringify([startedAt, settings.seed, attempts.length, attempts[0]?.id]));
}

/** Each agent and model has a queue of its own, so a worker never touches a job whose key it lacks. */
export function laneOf({ agent, model }: PlannedAttempt): string {
  return shortHash(JSON.stringify([agent, model]));
}

export function shortHash(data: string | Buffer): string {
  return createHash('sha256').update(data).digest('hex').slice(0, 12);
}

/** These settings name things on one machine, which a worker must not take from a queue. */
export function assertPortable({ live, agentBinaries, judge }: RunSettings): void {
  const refuse = (cause: string): never => {
    throw new UsageError(`${cause}, so it cannot be used with --queue. Leave out one of the two.`);
  };
  if (live) refuse('--live needs your account with the provider');
  if (agentBinaries) refuse('--agent-binary names a file on one machine');
  if (judge?.model.startsWith('folder:')) refuse('--judge folder: names a folder on one machine');
}

export function packOffer({ manifest, skills, leaseMs }: Offer): Promise<Buffer> {
  return pack({
    protocol: PROTOCOL,
    paygymVersion: packageVersion,
    // A worker loads only its own packs, so it is not told where these came from.
    manifest: { ...manifest, packs: undefined },
    skills: skills.map(({ name, description, files }) => ({ name, description, files: encodeTree(files) })),
    leaseMs,
  });
}

export async function unpackOffer(packed: Buffer): Promise<Offer> {
  const json = await unpack(packed);
  const { protocol, paygymVersion } = parseWith(versionSchema, json);
  if (protocol !== PROTOCOL || paygymVersion !== packageVersion) {
    throw new UsageError(
      `The run uses paygym ${paygymVersion} (protocol ${protocol}), and the worker ${packageVersion} (protocol ${PROTOCOL}). Install the same version on both.`,
    );
  }
  return parseWith(offerSchema, json);
}
