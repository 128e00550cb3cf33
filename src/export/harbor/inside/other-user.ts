// bubblewrap seldom runs inside a container. There, graded code is kept from the reward and the answers by file modes.
import { execFile } from 'node:child_process';
import { chmod, realpath } from 'node:fs/promises';
import { promisify } from 'node:util';
import { runCommand } from '../../../sandbox/run-command.js';
import type { Sandbox, SandboxBackend, SandboxSpec } from '../../../sandbox/sandbox.js';
import { unsandboxed } from '../../../sandbox/unsandboxed.js';
import { makeScratchFolder, removeFolder } from '../../../support/scratch.js';

/** These own nothing else, and none is the agent's. */
let nextUserId = 61_000;
const userIdsByFolder = new Map<string, number>();

/**
 * A user for each sandbox, unless it shares a folder with an earlier one. With one for all, a process left behind
 * could kill what the grader starts next, and so turn its zero into an error.
 */
function userIdFor(folders: readonly string[]): number {
  const earlier = folders.map((folder) => userIdsByFolder.get(folder)).find((id) => id !== undefined);
  const id = earlier ?? nextUserId++;
  for (const folder of folders) userIdsByFolder.set(folder, id);
  return id;
}

/** By its full path, because root starts it, with folders of the workspace on PATH. */
function asUser(id: number): string[] {
  return ['/usr/bin/setpriv', `--reuid=${id}`, `--regid=${id}`, '--clear-groups', '--no-new-privs', '--'];
}

async function open(spec: SandboxSpec): Promise<Sandbox> {
  const home = await makeScratchFolder('home');
  const writable = [spec.workspace, home, ...Object.values(spec.volumes ?? {})];
  const userId = userIdFor(writable);
  await promisify(execFile)('chown', ['-R', '-P', '-h', `${userId}:${userId}`, ...writable]);
  for (const folder of Object.values(spec.readOnlyVolumes ?? {})) await chmod(folder, 0o755);
  // The cache is closed to that user, and holds only a link to the stacks.
  const stack = spec.stack && (await realpath(spec.stack));
  const plain = await unsandboxed.open({ ...spec, stack });
  return {
    endedBecause: undefined,
    volumePath: (name) => plain.volumePath(name),
    exposePort: () => plain.exposePort(),
    admitPort: (port) => plain.admitPort(port),
    spawn: (command, env) =>
      plain.spawn([...asUser(userId), ...command], { HOME: home, TMPDIR: home, ...env }),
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

/** Runs graded code as unprivileged users. It has a problem unless `closedFolders` are closed to them. */
export function otherUserBackend(closedFolders: readonly string[]): SandboxBackend {
  return { kind: 'none', problem: () => problem(closedFolders), open };
}
