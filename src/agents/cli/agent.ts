import { type FileTree, textFile } from '../../contract/files.js';
import { runCommand } from '../../sandbox/run-command.js';
import type { Sandbox } from '../../sandbox/sandbox.js';
import { Fault } from '../../support/errors.js';
import type { Agent, AgentJob, AgentSetup, AgentStop } from '../agent.js';
import type { Endpoint } from '../endpoint.js';
import { writeHomeFiles } from '../home-files.js';
import { runProgram } from '../program.js';
import { skillHomeFiles } from '../skills/install.js';
import type { CliAdapter } from './adapter.js';
import { sharedFormat } from './formats.js';
import { commandOf, type Installation, volumesOf } from './installation.js';
import { ensureNode } from './newer-node.js';
import { ensurePinned } from './pinned.js';
import { trialStart } from './trial-start.js';

export interface CliOptions {
  /** The user's own copy, in place of the pinned one. */
  own?: Installation | undefined;
  textOnly?: boolean | undefined;
}

const TIMEOUT_MS = 60_000;
/** Each thread of a recent Node.js reserves about half a gigabyte. The cap on memory in use stays as it is. */
const RESERVED_BYTES = 64 * 1024 ** 3;

/** One agent CLI on one model. Throws a `UsageError` when the two cannot talk to each other. */
export function cliAgent(
  adapter: CliAdapter,
  endpoint: Endpoint,
  { own, textOnly = false }: CliOptions,
): Agent {
  const { provider } = endpoint;
  const format = sharedFormat(adapter, provider);
  let ready: { installation: Installation; version: string } | undefined;

  return {
    name: adapter.name,
    model: endpoint.name,
    baseline: false,

    get version(): string | undefined {
      return ready?.version;
    },

    async prepare(setup: AgentSetup): Promise<void> {
      const nodePrefix = await ensureNode(adapter, setup.announce, setup.backend.kind);
      const installation = own ? { ...own, nodePrefix } : await ensurePinned(adapter, nodePrefix, setup);
      ready = { installation, version: await trialStart(adapter, installation, setup.backend) };
    },

    work(job: AgentJob): Promise<AgentStop> {
      if (!ready) throw new Error(`${adapter.name} was put to work before it was prepared.`);
      const { installation } = ready;
      const extras = { readOnlyVolumes: volumesOf(installation), limits: { reservedBytes: RESERVED_BYTES } };
      return runProgram(
        job,
        { endpoint, textOnly, extras, mustCallModel: true },
        async ({ sandbox, model, mcpUrl }) => {
          if (!model) throw new Error('A program with an endpoint is given a model.');
          const { home, path } = await surroundingsOf(sandbox);
          const { instruction, limits } = job;
          const setting = { instruction, model, provider, format, mcpUrl, limits, textOnly, home };
          const { args, env, input, files } = adapter.launch(setting);
          const skills = skillHomeFiles(job.skills, adapter.skillFolder);
          await writeHomeFiles(
            sandbox,
            new Map([...treeOf({ '.profile': profileFor(path), ...files }), ...skills]),
          );
          return { command: [...commandOf(installation, sandbox), ...args], env, input };
        },
      );
    },
  };
}

async function surroundingsOf(sandbox: Sandbox): Promise<{ home: string; path: string }> {
  const { stdout, stderr } = await runCommand(sandbox, ['printenv', 'HOME', 'PATH'], {
    timeoutMs: TIMEOUT_MS,
  });
  const [home, path] = stdout.split('\n');
  if (!home || !path) throw new Fault('sandbox', `The sandbox's settings could not be read: ${stderr}`);
  return { home, path };
}

/** CLIs put their own Python or Node.js first on the PATH of their shells. The task's must be the ones found. */
function profileFor(path: string): string {
  return `export PATH='${path.replaceAll("'", `'\\''`)}':"$PATH"\n`;
}

function treeOf(files: Readonly<Record<string, string>>): FileTree {
  return new Map(Object.entries(files).map(([path, text]) => [path, textFile(text)]));
}
