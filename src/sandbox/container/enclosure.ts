import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { Fault } from '../../support/errors.js';
import { CappedOutput } from '../capped-output.js';
import { CONTAINER_EXITS } from '../inside/exits.mjs';
import { joinStreams } from '../inside/join-streams.mjs';
import { describeBreach } from '../inside/watchdog.mjs';
import { baseEnvironment, KILLED_FROM_INSIDE, volumePath } from '../layout.js';
import { SandboxLost } from '../losses.js';
import type { Environment } from '../sandbox.js';
import type { Enclosure } from '../supervised.js';
import { type ContainerPlan, runArguments, SEARCH_PATH } from './arguments.js';
import { askEngine } from './engine.js';

const OWN_EXIT_MS = 3000;
const FORCED_EXIT_MS = 30_000;

/** One container with a supervisor in it, which talks over the standard streams of the engine's `run`. */
export class ContainerEnclosure implements Enclosure {
  readonly stream: Duplex;
  readonly baseEnv: Environment;
  readonly volumePath = volumePath;
  endedBecause: string | undefined;
  fault: Fault | undefined;
  readonly #plan: ContainerPlan;
  readonly #client: ChildProcessWithoutNullStreams;
  readonly #errors = new CappedOutput(4096);
  /** The client's exit status; null when it was killed or never ran. */
  readonly #exited: Promise<number | null>;
  #destroyed: Promise<void> | undefined;

  constructor(plan: ContainerPlan) {
    this.#plan = plan;
    this.baseEnv = baseEnvironment(plan.spec, SEARCH_PATH);
    // Ctrl-C must reach paygym alone: a sandbox killed by it would look like a crashed app.
    this.#client = spawn(plan.engine.program, runArguments(plan), { detached: true });
    this.#client.stderr.on('data', (data: Buffer) => this.#errors.write(data));
    this.#client.on('error', (error) => this.#errors.write(error.message));
    this.#exited = new Promise((resolve) => this.#client.once('close', resolve));
    // It stays open until the exit status is known, so that nobody sees a dead app before knowing whose doing it was.
    this.stream = joinStreams(this.#client.stdout, this.#client.stdin);
    this.stream.once('close', () => this.destroy('a command inside it broke its link to paygym'));
    void this.#exited.then((status) => this.#noteExit(status));
  }

  /** What the engine and the supervisor printed. */
  get errors(): string {
    return this.#errors.text().trim();
  }

  destroy(reason?: string): Promise<void> {
    if (!this.#destroyed) {
      this.endedBecause = reason;
      this.#destroyed = this.#tearDown();
    }
    return this.#destroyed;
  }

  #noteExit(status: number | null): void {
    if (this.#destroyed) return;
    const { limits, spec } = this.#plan;
    if (status === CONTAINER_EXITS.memory) void this.destroy(describeBreach('memory', limits));
    else if (status === CONTAINER_EXITS.processes) void this.destroy(describeBreach('processes', limits));
    else if (status === CONTAINER_EXITS.supervisor) void this.destroy(KILLED_FROM_INSIDE);
    else if (status !== null && spec.answersForLoss) void this.destroy(KILLED_FROM_INSIDE);
    else {
      this.fault =
        status === null
          ? new Fault('sandbox', this.#aboutEngine('was killed'))
          : new SandboxLost(this.#aboutEngine(`lost a container, with status ${status}`));
      void this.destroy('its container engine failed');
    }
  }

  #aboutEngine(what: string): string {
    return `${this.#plan.engine.program} ${what}. ${this.errors}`.trim();
  }

  async #tearDown(): Promise<void> {
    this.#client.stdin.end();
    const status = await this.#exitWithin(OWN_EXIT_MS);
    if (!Object.values(CONTAINER_EXITS).some((own) => own === status)) await this.#removeByForce();
    this.stream.destroy();
  }

  async #removeByForce(): Promise<void> {
    const { engine, name } = this.#plan;
    // It fails when the container has just gone by itself.
    await askEngine(engine.program, ['rm', '--force', name], FORCED_EXIT_MS).catch(() => {});
    if ((await this.#exitWithin(FORCED_EXIT_MS)) !== 'running') return;
    this.fault ??= new Fault('sandbox', this.#aboutEngine(`could not stop the container ${name}`));
    this.#client.kill('SIGKILL');
  }

  #exitWithin(timeoutMs: number): Promise<number | null | 'running'> {
    return Promise.race([this.#exited, delay(timeoutMs, 'running' as const, { ref: false })]);
  }
}
