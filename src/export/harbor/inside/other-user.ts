// bubblewrap seldom runs inside a container. There, graded code is kept from the reward and the answers by file modes.
import { execFile } from 'node:child_process';
import { chmod, realpath } from 'node:fs/promises';
import { promisify } from 'node:util';
import { runCommand } from '../../../sandbox/run-command.js';
import type { Sandbox, SandboxBackend, SandboxSpec } from '../../../sandbox/sandbox.js';
import { unsandboxed } from '../../../sandbox/unsandboxed.js';
import { makeScratchFolder, removeFolder } from '../../../support/scratch.js';

/** It owns nothing else, and is not the agent's. */
const USER_ID = 61_000;
/** By its full path, because root starts it, with folders of the workspace on PATH. */
const AS_USER = [
  '/usr/bin/setpriv',
  `--reuid=${USER_ID}`,
  `--regid=${USER_ID}`,
  '--clear-groups',
  '--no-new-privs',
  '--',
];

async function open(spec: SandboxSpec): Promise<Sandbox> {
  const home = await makeScratchFolder('home');
  const writable = [spec.workspace, home, ...Object.values(spec.volumes ?? {})];
  await promisify(execFile)('chown', ['-R', '-P', '-h', `${USER_ID}:${USER_ID}`, ...writable]);
  for (const folder of Object.values(spec.readOnlyVolumes ?? {})) await chmod(folder, 0o755);
  // The cache is closed to that user, and holds only a link to the stacks.
  const stack = spec.stack && (await realpath(spec.stack));
  const plain = await unsandboxed.open({ ...spec, stack });
  return {
    endedBecause: undefined,
    volumePath: (name) => plain.volumePath(name),
    exposePort: () => plain.exposePort(),
    admitPort: (port) => plain.admitPort(port),
    spawn: (command, env) => plain.spawn([...AS_USER, ...command], { HOME: home, TMPDIR: home, ...env }),
    killAll: () => plain.killAll(),
    async close() {
      await plain.close();
      await removeFolder(home);
    },
  };
}

/** Without this probe, a user who cannot start Node.js would look like a solution that does not run. */
async function problem(closedFolders: readonly string[]): Promise<string | undefined> {
  if (process.getuid?.() !== 0) return 'The verifier must run as root, to run graded code as another user.';
  const workspace = await makeScratchFolder('probe');
  const sandbox = await open({ workspace });
  const run = (...command: string[]) => runCommand(sandbox, command, { timeoutMs: 60_000 });
  try {
    const { code, stderr } = await run('node', '--version');
    if (code !== 0) return `Node.js does not start as an unprivileged user: ${stderr.trim()}`;
    for (const folder of closedFolders) {
      const entered = await run('sh', '-c', 'cd "$0"', folder);
      if (entered.code === 0) return `Graded code could enter ${folder}, whose file system ignores modes.`;
    }
    return undefined;
  } finally {
    await sandbox.close();
    await removeFolder(workspace);
  }
}

/** Runs graded code as an unprivileged user. It has a problem unless `closedFolders` are closed to that user. */
export function otherUserBackend(closedFolders: readonly string[]): SandboxBackend {
  return { kind: 'none', problem: () => problem(closedFolders), open };
}
