// A worker's part in one run.
import type { Account } from '../../agents/meter.js';
import { addUsd } from '../../agents/usage.js';
import { Grader } from '../../grade/grader.js';
import { Fault, messageOf } from '../../support/errors.js';
import type { Assignment } from '../plan.js';
import { manifestSchema } from '../schemas.js';
import { RunBoard } from './board.js';
import { type Fit, fitFor, type WorkerSetup } from './fit.js';
import { Hold } from './hold.js';
import { Intake, type Taken } from './intake.js';
import { laneOf, unpackOffer } from './offer.js';
import { parseWith } from './packing.js';
import type { QueueServer } from './server.js';
import { workShift } from './shift.js';

export interface WorkerContext extends WorkerSetup {
  id: string;
  name: string;
  server: QueueServer;
}

interface Readiness {
  fit: Fit;
  intake: Intake;
  grader: Grader;
}

/** For a worker that has not read the run's own lease yet. */
const FIRST_LEASE_MS = 10_000;

export class Engagement {
  readonly #worker: WorkerContext;
  readonly #board: RunBoard;
  readonly #holds = new Map<string, Hold>();
  /** One for each revision of the offer, since attempts that began under an earlier one may still be running. */
  readonly #readied: Readiness[] = [];
  #ready: Readiness | undefined;
  #revision = '';
  #refusals: string[] = [];
  #leaseMs = FIRST_LEASE_MS;
  #spentUsd = 0;
  #preparing: Promise<void> = Promise.resolve();
  #isClosed = false;

  constructor(runId: string, worker: WorkerContext) {
    this.#worker = worker;
    this.#board = new RunBoard(worker.server.redis, runId);
  }

  get isIdle(): boolean {
    return this.#holds.size === 0;
  }

  /** Gets ready in the background, because an install may take minutes. */
  consider(revision: string): void {
    if (revision === this.#revision) return;
    this.#revision = revision;
    this.#ready = undefined;
    this.#refusals = [];
    this.#preparing = this.#preparing.then(() => this.#prepare(revision));
  }

  /** Tells the server that the worker is alive, and sends again what the server has lost. */
  async beat(): Promise<void> {
    for (const [attemptId, hold] of this.#holds) {
      if (!(await hold.renew(this.#leaseMs))) this.#holds.delete(attemptId);
    }
    await this.#attend();
  }

  /** Undefined when there is nothing to do. Otherwise the attempt, which the caller then runs. */
  async take(): Promise<(() => Promise<void>) | undefined> {
    const ready = this.#ready;
    if (!ready || this.#isSpent(ready.fit)) return undefined;
    const taken = await ready.intake.next();
    return taken && (() => this.#work(taken, ready));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#ready = undefined;
    for (const { intake, grader } of this.#readied) await Promise.all([intake.close(), grader.close()]);
    await this.#board.leave(this.#worker.id);
  }

  async #prepare(revision: string): Promise<void> {
    const { announce, redact, sandbox, server } = this.#worker;
    const isCurrent = (): boolean => revision === this.#revision && !this.#isClosed;
    try {
      const packed = await this.#board.offer();
      if (!packed) {
        // The server has just lost it. The next look at the open runs starts over.
        this.#revision = '';
        return;
      }
      const fit = await fitFor(await unpackOffer(packed), this.#worker);
      if (!isCurrent()) return;
      this.#leaseMs = fit.offer.leaseMs;
      const intake = new Intake(server.redis, this.#board, [...fit.agents.keys()], this.#leaseMs);
      this.#ready = { fit, intake, grader: new Grader({ sandbox, judge: fit.judge }) };
      this.#readied.push(this.#ready);
      this.#refusals = fit.refusals.map(redact);
      if (fit.agents.size > 0) announce(`Joined run ${this.#board.runId}.`);
    } catch (error) {
      if (!isCurrent()) return;
      this.#refusals = [redact(`the run: ${messageOf(error)}`)];
    }
    for (const refusal of this.#refusals) announce(`In run ${this.#board.runId}, refusing ${refusal}`);
  }

  async #work({ job, token, lane }: Taken, { fit, grader }: Readiness): Promise<void> {
    const assignment = assignmentFor(job.data, lane, fit);
    const attemptId = assignment.attempt.id;
    // Failing means that the lock or the job is gone. The coordinator adds the job again if it is still needed.
    const dropJob = (): Promise<unknown> => job.moveToCompleted(null, token, false).catch(() => {});
    // A job can come round again while its first worker is still at it, as after a restart of the server.
    const isHeld = (await this.#board.workers()).some(({ holds }) => holds.includes(attemptId));
    if (isHeld || this.#holds.has(attemptId)) return void (await dropJob());

    const hold = new Hold(this.#board, job, token, attemptId);
    this.#holds.set(attemptId, hold);
    try {
      await this.#attend();
      if (this.#isSpent(fit) || (await this.#board.stateOf('grade', attemptId)) !== 'missing') return;
      const finishedWork = await this.#board.parcel('work', attemptId);
      this.#worker.announce(`${attemptId}: ${finishedWork ? 'grading finished work' : 'started'}`);
      const account = this.#account(hold, fit);
      // Nothing stops an attempt but the end of the process: it is paid for, and `resume` collects it.
      const { signal } = new AbortController();
      const workersLost = job.stalledCounter;
      const shift = { assignment, finishedWork, workersLost, fit, hold, grader, account, signal };
      const result = await workShift(shift, this.#worker);
      const outcome = result.outcome === 'graded' ? 'graded' : `ungraded: ${result.fault.detail}`;
      this.#worker.announce(`${attemptId}: ${outcome}`);
    } finally {
      if (!hold.hasResult) this.#holds.delete(attemptId);
      await dropJob();
    }
  }

  async #attend(): Promise<void> {
    const { id, name, concurrency: slots } = this.#worker;
    const lanes = [...(this.#ready?.fit.agents.keys() ?? [])];
    const answer = { revision: this.#revision, lanes, refusals: this.#refusals };
    await this.#board.attend({ id, name, slots, ...answer, holds: [...this.#holds.keys()] }, this.#leaseMs);
    await this.#readSpend();
  }

  /** During an outage the last total stands, with this worker's own calls on top. */
  #account(hold: Hold, fit: Fit): Account {
    const { prices, maxRunCostUsd } = fit.offer.manifest.settings;
    return {
      prices,
      charge: (_costUsd, countedUsd) => {
        this.#spentUsd = addUsd(this.#spentUsd, countedUsd);
        // The next beat reports it, if this fails.
        hold
          .charge(countedUsd)
          .then(() => this.#readSpend())
          .catch(() => {});
      },
      assertFunds: () => {
        if (!this.#isSpent(fit)) return;
        throw new Fault('budget', `The run's budget of $${maxRunCostUsd} ran out before the agent finished.`);
      },
    };
  }

  /** Spending never falls, whatever a server has lost. */
  async #readSpend(): Promise<void> {
    const spentUsd = await this.#board.spentUsd();
    this.#spentUsd = Math.max(this.#spentUsd, spentUsd);
  }

  #isSpent({ offer }: Fit): boolean {
    return this.#spentUsd >= (offer.manifest.settings.maxRunCostUsd ?? Number.POSITIVE_INFINITY);
  }
}

function assignmentFor(data: unknown, lane: string, { offer, tasks, agents }: Fit): Assignment {
  const [attempt] = parseWith(manifestSchema, { ...offer.manifest, attempts: [data] }).attempts;
  const task = tasks.find(({ id }) => id === attempt?.task);
  const agent = agents.get(lane);
  if (!attempt || !task || !agent || laneOf(attempt) !== lane) throw new Error('A job is not of its run.');
  return { attempt, task, agent, skills: attempt.skill ? offer.skills : [] };
}
