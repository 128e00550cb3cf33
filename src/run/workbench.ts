import type { Workbench, WorkbenchExtras } from '../agents/agent.js';
import { AgentBrowser } from '../agents/browser/browser.js';
import type { Practice, Task } from '../contract/task.js';
import { launchChromium } from '../grade/chromium.js';
import { routesOf } from '../sandbox/ports.js';
import type { SandboxBackend } from '../sandbox/sandbox.js';
import { prepareStack } from '../sandbox/stacks.js';

/** A browser that reaches the practice services and the solver's app. The app moves when its sandbox is replaced. */
export function practiceBrowser(
  practice: Practice | undefined,
  appPort: () => number | undefined,
): AgentBrowser {
  return new AgentBrowser(launchChromium, () => {
    const ports = [...(practice?.ports ?? []), appPort()].filter((port) => port !== undefined);
    return { routes: routesOf(ports, practice?.aliases), hosts: practice?.hosts ?? [] };
  });
}

/** An agent's sandbox, its browser and its practice services, started when the agent first needs them. */
export class WorkbenchSupply {
  readonly #backend: SandboxBackend;
  readonly #task: Task;
  readonly #seed: number;
  readonly #workspace: string;
  #practice: Practice | undefined;
  #browser: AgentBrowser | undefined;
  #appPort: number | undefined;
  #current: Workbench | undefined;

  constructor(backend: SandboxBackend, task: Task, seed: number, workspace: string) {
    this.#backend = backend;
    this.#task = task;
    this.#seed = seed;
    this.#workspace = workspace;
  }

  async get(extras?: WorkbenchExtras): Promise<Workbench> {
    if (this.#current && !this.#current.sandbox.endedBecause) return this.#current;
    await this.#current?.sandbox.close();
    if (this.#current?.sandbox.fault) throw this.#current.sandbox.fault;
    this.#practice ??= await this.#task.startPractice?.(this.#seed);
    const sandbox = await this.#backend.open({
      ...extras,
      workspace: this.#workspace,
      stack: this.#task.stack && (await prepareStack(this.#task.stack, { sandbox: this.#backend.kind })),
      reach: this.#practice?.ports,
      aliases: this.#practice?.aliases,
    });
    if (this.#task.offersBrowser) this.#browser ??= practiceBrowser(this.#practice, () => this.#appPort);
    this.#current = { sandbox, env: {}, browser: this.#browser };
    if (this.#practice) {
      this.#appPort = await sandbox.exposePort();
      this.#current = { ...this.#current, env: this.#practice.connect(this.#appPort) };
    }
    return this.#current;
  }

  /** Throws if the sandbox or the practice services let the agent down. */
  assertServed(): void {
    const fault = this.#current?.sandbox.fault ?? this.#practice?.fault?.();
    if (fault) throw fault;
  }

  /** Once this resolves, nothing that the agent started is still running. */
  async close(): Promise<void> {
    await this.#browser?.close();
    await this.#current?.sandbox.close();
    await this.#practice?.close();
  }
}
