import { setTimeout as delay } from 'node:timers/promises';
import { NoEvidence } from '../../contract/check.js';
import type { GradingHost } from '../../contract/task.js';
import { CappedOutput } from '../../sandbox/capped-output.js';
import type { Environment, Sandbox } from '../../sandbox/sandbox.js';
import { assertAlone } from '../company.js';
import { AppClient } from './client.js';
import type { AppObserver } from './observer.js';
import { isSuccess, type Reply } from './reply.js';

const BOOT_TIMEOUT_MS = 45_000;
const BOOT_POLL_MS = 30;
const LAST_WORDS_MS = 60;
const MAX_OUTPUT_BYTES = 1024 * 1024;
const OUTPUT_SHOWN_LENGTH = 1000;

export interface AppSetup {
  sandbox: Sandbox;
  port: number;
  /** Default: `port` on 127.0.0.1. */
  origin?: string | undefined;
  /** Ways to start it that mean the same, quickest first. The last is the one that the instruction names. */
  commands: readonly (readonly string[])[];
  env: Environment;
  /** A route that answers 2xx once the app is ready. Default: `/health`. */
  healthPath?: string | undefined;
  bootTimeoutMs?: number | undefined;
  observer?: AppObserver | undefined;
}

/** The solution's process, in its sandbox. */
export class App {
  readonly client: AppClient;
  readonly port: number;
  readonly #host: GradingHost;
  readonly #setup: AppSetup;
  readonly #output = new CappedOutput(MAX_OUTPUT_BYTES);
  readonly #healthPath: string;
  readonly #bootTimeoutMs: number;
  readonly #tooSlow: string;
  #wasKilled = false;

  constructor(host: GradingHost, setup: AppSetup) {
    this.#host = host;
    this.#setup = setup;
    this.#healthPath = setup.healthPath ?? '/health';
    this.#bootTimeoutMs = setup.bootTimeoutMs ?? BOOT_TIMEOUT_MS;
    this.#tooSlow = `GET ${this.#healthPath} did not answer within ${this.#bootTimeoutMs / 1000} seconds`;
    this.port = setup.port;
    this.client = new AppClient(setup.origin ?? setup.port, setup.observer);
    host.onClose(() => this.client.disconnect());
  }

  get output(): string {
    return this.#output.text();
  }

  /** Throws `NoEvidence` when the app does not come up. */
  async start(): Promise<void> {
    if (this.#wasKilled) this.#setup.observer?.noteForAll('The app is started again');
    for (const command of this.#setup.commands) {
      const ending = await this.#launch(command);
      if (ending === undefined) return;
      if (ending === this.#tooSlow || command === this.#setup.commands.at(-1))
        throw await this.#bootFailure(ending);
      await this.#stop();
    }
  }

  /** Says how the launch failed, or nothing once the app answers. */
  async #launch(command: readonly string[]): Promise<string | undefined> {
    const { sandbox, env } = this.#setup;
    const child = sandbox.spawn(command, env);
    child.stdin.end();
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data: Buffer) => {
        this.#output.write(data);
        this.#host.log(data);
      });
    }
    let ending: string | undefined;
    void child.exited.then(({ code, signal }) => {
      ending = signal ? `it was ended by ${signal}` : `it exited with code ${code}`;
    });

    const deadline = Date.now() + this.#bootTimeoutMs;
    while (!(await this.isHealthy())) {
      if (ending) return ending;
      if (Date.now() > deadline) return this.#tooSlow;
      await delay(BOOT_POLL_MS);
    }
    return undefined;
  }

  /** Kills every process at once, with no chance to tidy up. */
  kill(): Promise<void> {
    assertAlone('kills the app');
    this.#wasKilled = true;
    this.#setup.observer?.noteForAll('The app is killed');
    return this.#stop();
  }

  /** A crash and a new start. Only the files survive. Throws `NoEvidence` when the app does not come back. */
  async restart(): Promise<void> {
    await this.kill();
    await this.start();
  }

  async #stop(): Promise<void> {
    await this.#setup.sandbox.killAll();
    this.client.disconnect();
  }

  async isHealthy(): Promise<boolean> {
    const { observer } = this.#setup;
    const ask = (): Promise<Reply> => this.client.request('GET', this.#healthPath);
    return isSuccess(await (observer ? observer.aside(ask) : ask()));
  }

  async #bootFailure(ending: string): Promise<NoEvidence> {
    // Its last words may still be on their way.
    await delay(LAST_WORDS_MS);
    const cause = this.#setup.sandbox.endedBecause ?? ending;
    const output = this.output.trim().slice(-OUTPUT_SHOWN_LENGTH);
    return new NoEvidence(`The app did not start: ${cause}.${output && ` Its output ends: ${output}`}`);
  }
}
