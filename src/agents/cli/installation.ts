import { join } from 'node:path';
import type { Sandbox } from '../../sandbox/sandbox.js';
import type { Runtime } from './adapter.js';

/** A CLI on the host, and what a sandbox must see to start it. */
export interface Installation {
  runtime: Runtime;
  /** The one folder or file that is mounted. */
  root: string;
  /** The name that it is mounted under, which may have folders. */
  volume: string;
  /** The program, from the root. Empty when the root is the program. */
  program: string;
  /** For the `python` runtime: the virtual environment, from the root. */
  venv?: string;
  /** A Node.js installation to use in place of paygym's own. */
  nodePrefix?: string | undefined;
}

const NODE_VOLUME = 'agent-node';

export function volumesOf({ root, volume, nodePrefix }: Installation): Record<string, string> {
  return { [volume]: root, ...(nodePrefix && { [NODE_VOLUME]: nodePrefix }) };
}

export function commandOf(installation: Installation, sandbox: Sandbox): string[] {
  const { runtime, volume, venv = '', nodePrefix } = installation;
  const root = sandbox.volumePath(volume);
  const program = join(root, installation.program);
  switch (runtime) {
    case 'native':
      return [program];
    case 'node':
      return [nodePrefix ? join(sandbox.volumePath(NODE_VOLUME), 'bin/node') : 'node', program];
    case 'python':
      // Isolated, so that no module of the workspace can stand in for one of the CLI's.
      return [join(root, venv, 'bin/python'), '-I', program];
  }
}
