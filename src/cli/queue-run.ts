// `run` and `resume` with --queue. Import it lazily: it loads BullMQ.
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { loadEnvironment, redactor } from '../agents/keys.js';
import { hasDiskMark } from '../run/disk-mark.js';
import { makeRunFolder, RunFolderWriter } from '../run/folder-writer.js';
import { manifestOf } from '../run/manifest.js';
import { planAttempts } from '../run/plan.js';
import { tryPackTasks } from '../run/preflight.js';
import { PASSWORD_VARIABLE, type QueueAddress } from '../run/queue/address.js';
import { Coordinator, type QueuedRun } from '../run/queue/coordinator.js';
import { assertPortable } from '../run/queue/offer.js';
import { Roster } from '../run/queue/roster.js';
import { QueueServer } from '../run/queue/server.js';
import type { PlannedAttempt, RunManifest, RunSettings } from '../run/records.js';
import { restoreSkills } from '../run/restore.js';
import { UsageError } from '../support/errors.js';
import { plural } from '../support/text.js';
import { announce } from './output.js';
import { queueAddressOf } from './queue-flags.js';
import { announceBudget, type ResumeFlags } from './resume-settings.js';
import { RunDisplay } from './run-display.js';
import { holdRun, type RunHold } from './run-hold.js';
import { announceUses } from './run-reopen.js';
import { showResults } from './run-results.js';
import type { RunSetup } from './run-setup.js';

const LEASE_VARIABLE = 'PAYGYM_QUEUE_LEASE_SECONDS';
const LEASE_SECONDS = { usual: 60, least: 2, most: 3600 };
/** How many leases a run that every worker refuses waits for a fitting one. */
const PATIENCE_LEASES = 2;
const GOODBYE_MS = 3000;

interface Resumption {
  directory: string;
  manifest: RunManifest;
  remaining: PlannedAttempt[];
  flags: ResumeFlags;
  hold: RunHold;
}

export async function runOnQueue(url: string, setup: RunSetup): Promise<void> {
  const { tasks, agents, skills, settings, directory } = setup;
  const address = await checkedAddress(url, settings);
  await tryPackTasks(tasks, [], settings.seed);
  const manifest = await manifestOf(planAttempts(tasks, agents, settings, skills), settings);
  await makeRunFolder(directory);
  await holdRun(directory, 'run', async (hold) => {
    const signal = hold.beginWork(['--queue', address.shown]);
    const folder = writerFor(directory);
    await folder.begin(manifest, skills);
    await coordinate(address, { manifest, attempts: manifest.attempts, skills, folder, signal });
  });
}

/** It loads no task and no pack: the workers compare theirs with what run.json records. */
export async function resumeOnQueue(url: string, resumption: Resumption): Promise<void> {
  const { directory, manifest, remaining: attempts, flags, hold } = resumption;
  const { settings } = manifest;
  if (manifest.regrades?.length) {
    throw new UsageError('A run that has been regraded cannot go on a queue. Resume it without --queue.');
  }
  if (flags.sandbox && flags.sandbox !== settings.sandbox) {
    throw new UsageError(`On a queue, a run keeps its sandbox, ${settings.sandbox}. Leave out --sandbox.`);
  }
  const address = await checkedAddress(url, settings);
  announceBudget(directory, manifest);
  const marked = attempts.filter(({ id }) => hasDiskMark(directory, id));
  if (marked.length > 0) {
    announce(
      `A disk filled up during ${plural(marked.length, 'attempt')}. If it does again, resume without --queue, which grades an attempt that fills it.`,
    );
  }
  announceUses(manifest, attempts, [...new Set(attempts.map(({ task }) => task))]);
  const needsSkills = attempts.some(({ skill }) => skill);
  const skills = needsSkills ? await restoreSkills(directory, settings, flags.skill) : [];
  const skillFlags = (flags.skill ?? []).flatMap((source) => ['--skill', source]);
  const signal = hold.beginWork(['--queue', address.shown, ...skillFlags]);
  const folder = writerFor(directory);
  if (attempts.length > 0) await folder.saveManifest(manifest);
  await coordinate(address, { manifest, attempts, skills, folder, signal });
}

/** Tries the server at once, so that a wrong address leaves no folder behind. */
async function checkedAddress(url: string, settings: RunSettings): Promise<QueueAddress> {
  assertPortable(settings);
  assertKeyless(settings.agentCommand ?? '');
  leaseMsOf(process.env);
  const address = queueAddressOf(url);
  (await QueueServer.connect(address, announce)).close();
  return address;
}

/** The command goes to the server as it is. */
function assertKeyless(agentCommand: string): void {
  if (redactor(loadEnvironment(process.cwd()))(agentCommand) === agentCommand) return;
  throw new UsageError(
    'The agent command holds one of your keys, which must not go on a queue. Leave it out, and add -m PROVIDER/MODEL to give the command a model.',
  );
}

function writerFor(directory: string): RunFolderWriter {
  return new RunFolderWriter(directory, redactor(loadEnvironment(process.cwd())));
}

async function coordinate(address: QueueAddress, run: QueuedRun): Promise<void> {
  const leaseMs = leaseMsOf(process.env);
  const observer = new RunDisplay(run.attempts, 1, (text) => text);
  const note = (message: string): void => observer.note(message);
  const server = await QueueServer.connect(address, note);
  try {
    const roster = new Roster(address.shown, PATIENCE_LEASES * leaseMs, note);
    const coordinator = new Coordinator({ ...run, server, leaseMs, observer, roster });
    await Promise.race([coordinator.run(), untilHopeless(server, run.signal)]);
  } catch (error) {
    if (!(error instanceof Error) || error.name !== 'ReplyError') throw error;
    throw new UsageError(`The queue at ${address.shown} answered "${error.message}". Put that right first.`);
  } finally {
    observer.stop();
    server.close();
  }
  if (run.signal.aborted) {
    announce('Workers finish the attempts that they have, and resuming collects those.');
    if (address.password) announce(`The command below needs the queue's password in ${PASSWORD_VARIABLE}.`);
  }
  await showResults(run.folder.directory, run.signal);
}

/** Ctrl-C must also work while the server is gone. */
async function untilHopeless(server: QueueServer, signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
  do await delay(GOODBYE_MS, undefined, { ref: false });
  while (server.connectedMs > 0);
}

function leaseMsOf(env: NodeJS.ProcessEnv): number {
  const { usual, least, most } = LEASE_SECONDS;
  const seconds = Number(env[LEASE_VARIABLE]?.trim() || usual);
  if (Number.isInteger(seconds) && seconds >= least && seconds <= most) return seconds * 1000;
  throw new UsageError(`${LEASE_VARIABLE} must be a whole number from ${least} to ${most}.`);
}
