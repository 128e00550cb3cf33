import type { Environment } from '../../sandbox/sandbox.js';
import type { AgentLimits } from '../agent.js';
import type { ModelAccess } from '../program.js';
import type { ProviderName, WireFormatName } from '../providers.js';

/** All that paygym knows about one agent CLI. Its pinned install is the folder `stacks/agents/NAME`. */
export interface CliAdapter {
  name: string;
  /** The wire formats that it can be set to speak. */
  formats: readonly WireFormatName[];
  /** What to start, from the root of the pinned install. */
  entry: { runtime: Runtime; path: string };
  /** The Node.js versions that it runs on, where those are not all that paygym runs on. */
  node?: NodeNeed;
  /** A program of the system's that its tools call. */
  needs?: { program: string; debianPackage: string };
  /** True when its first start runs its install script, and so writes to its own folder. */
  finishesInstallOnStart?: boolean;
  /** Where it looks for skills, from the home folder. */
  skillFolder: string;
  launch(setting: CliSetting): CliLaunch;
}

export type Runtime = 'native' | 'node' | 'python';

export interface NodeNeed {
  /** As a user is told, such as "24.16 or a later 24". */
  description: string;
  accepts(major: number, minor: number): boolean;
  /** The version that is installed from conda-forge when paygym's own will not do. */
  pinned: string;
}

export interface CliSetting {
  instruction: string;
  model: ModelAccess;
  provider: ProviderName;
  /** One that both the CLI and the provider speak. */
  format: WireFormatName;
  /** The browser tools, for a task that offers them. */
  mcpUrl: string | undefined;
  limits: AgentLimits;
  textOnly: boolean;
  /** As the sandbox sees it. */
  home: string;
}

export interface CliLaunch {
  args: readonly string[];
  env?: Environment;
  input?: string;
  /** Text files, by their paths from the home folder. */
  files?: Readonly<Record<string, string>>;
}

/** What every CLI calls the server of the browser tools. */
export const MCP_SERVER = 'paygym';

/** How long a CLI waits for a reply. The proxy decides when a provider has failed, and it may retry for a while. */
export const PATIENCE_MS = 30 * 60_000;

/** The proxy's address with the API's version, as most clients want it. */
export function apiUrl({ origin }: ModelAccess, format: WireFormatName): string {
  return `${origin}/${format === 'gemini' ? 'v1beta' : 'v1'}`;
}
