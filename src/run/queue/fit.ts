// Decides what a worker can and may do of a run, before it takes any job.
import type { Agent } from '../../agents/agent.js';
import { parseBaseUrl } from '../../agents/endpoint.js';
import type { Variables } from '../../agents/keys.js';
import type { Judge } from '../../contract/judge.js';
import type { Task } from '../../contract/task.js';
import { taskDigest } from '../../grade/digest.js';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { messageOf, UsageError } from '../../support/errors.js';
import { assertCostsKnown } from '../budget.js';
import { preflight, prepareAgents, warnAboutBrowser } from '../preflight.js';
import type { PlannedAttempt, TaskRecord } from '../records.js';
import { assertSameAgents, restoreAssignments, restoreJudge } from '../restore.js';
import { assertPortable, laneOf, type Offer } from './offer.js';

/** What a worker's operator chose. Nothing from the queue changes it. */
export interface WorkerSetup {
  tasks: readonly Task[];
  sandbox: SandboxKind;
  env: Variables;
  /** The model servers, beside the providers' own, that it may call. */
  allowedBaseUrls: readonly string[];
  concurrency: number;
  redact(text: string): string;
  announce(message: string): void;
}

export interface Fit {
  offer: Offer;
  tasks: Task[];
  judge: Judge | undefined;
  /** Ready to work, by lane. */
  agents: Map<string, Agent>;
  /** One for each other lane. */
  refusals: string[];
}

/** Installs what the run needs. Throws when the worker can do none of it. */
export async function fitFor(offer: Offer, setup: WorkerSetup): Promise<Fit> {
  const { settings } = offer.manifest;
  const { sandbox, env, announce } = setup;
  assertPortable(settings);
  if (settings.sandbox !== sandbox) {
    throw new UsageError(
      `The run has --sandbox ${settings.sandbox}, and the worker --sandbox ${sandbox}. Give both the same.`,
    );
  }
  const tasks = await Promise.all(offer.manifest.tasks.map((record) => matchingTask(record, setup)));
  assertAllowed(settings.judge?.baseUrl, setup);
  const judge = restoreJudge(settings, env, announce);
  await preflight(tasks, { ...settings, agentsWork: true }, announce);

  const fit: Fit = { offer, tasks, judge, agents: new Map(), refusals: [] };
  for (const example of offer.manifest.attempts) {
    try {
      fit.agents.set(laneOf(example), await readyAgent(example, fit, setup));
    } catch (error) {
      const solver = example.model === null ? example.agent : `${example.agent} on ${example.model}`;
      fit.refusals.push(`the attempts of ${solver}: ${messageOf(error)}`);
    }
  }
  if ([...fit.agents.values()].some(({ baseline }) => !baseline)) await warnAboutBrowser(tasks, announce);
  return fit;
}

async function matchingTask({ id, digest }: TaskRecord, { tasks }: WorkerSetup): Promise<Task> {
  const task = tasks.find((candidate) => candidate.id === id);
  if (!task) throw new UsageError(`The worker has no task ${id}. Start it with that task's --pack.`);
  const own = await taskDigest(task);
  if (own === digest) return task;
  throw new UsageError(
    `${id} has the digest ${digest} in the run, and ${own} on the worker. Give both the same paygym and packs.`,
  );
}

async function readyAgent(
  example: PlannedAttempt,
  { offer, tasks }: Fit,
  setup: WorkerSetup,
): Promise<Agent> {
  const { settings } = offer.manifest;
  const own = settings.ownServers?.find(
    ({ agent, model }) => agent === example.agent && model === example.model,
  );
  if (example.model !== null) assertAllowed(own?.baseUrl ?? settings.baseUrl, setup);
  const [assignment] = restoreAssignments([example], { settings, tasks, skills: [], env: setup.env });
  if (!assignment) throw new Error(`No agent was restored for ${example.agent}.`);
  await assertCostsKnown([assignment.agent], settings, settings.prices);
  await prepareAgents([assignment.agent], setup.sandbox, setup.announce);
  assertSameAgents([assignment]);
  return assignment.agent;
}

/** Whoever can write to the queue could otherwise have the worker's key sent anywhere. */
function assertAllowed(baseUrl: string | null | undefined, { allowedBaseUrls }: WorkerSetup): void {
  if (baseUrl === null || baseUrl === undefined) return;
  const address = parseBaseUrl(baseUrl);
  if (allowedBaseUrls.includes(address)) return;
  throw new UsageError(
    `The run calls a model at ${address}. If the worker may send its key there, start it with --allow-base-url ${address}`,
  );
}
