import type { Workbench } from '../agents/agent.js';
import type { Practice, Task } from '../contract/task.js';
import type { SandboxBackend } from '../sandbox/sandbox.js';
import { ensureStack } from '../sandbox/stacks.js';

/** An agent's sandbox and its practice services, started when the agent first needs them. */
export class WorkbenchSupply {
  readonly #backend: SandboxBackend;
  readonly #task: Task;
  readonly #seed: number;
  readonly #workspace: string;
  #practice: Practice | undefined;
  #current: Workbench | undefined;

  constructor(backend: SandboxBackend, task: Task, seed: number, workspace: string) {
    this.#backend = backend;
    this.#task = task;
    this.#seed = seed;
    this.#workspace = workspace;
  }

  async get(): Promise<Workbench> {
    if (this.#current && !this.#current.sandbox.endedBecause) return this.#current;
    await this.#current?.sandbox.close();
    this.#practice ??= await this.#task.startPractice?.(this.#seed);
    const sandbox = await this.#backend.open({
      workspace: this.#workspace,
      stack: this.#task.stack && (await ensureStack(this.#task.stack)),
      reach: this.#practice?.ports,
    });
    this.#current = { sandbox, env: {} };
    if (this.#practice) this.#current = { sandbox, env: this.#practice.connect(await sandbox.exposePort()) };
    return this.#current;
  }

  /** Once this resolves, nothing that the agent started is still running. */
  async close(): Promise<void> {
    await this.#current?.sandbox.close();
    await this.#practice?.close();
  }
}
