import { runCommand } from '../../sandbox/run-command.js';
import type { Sandbox, SandboxBackend } from '../../sandbox/sandbox.js';
import { UsageError } from '../../support/errors.js';
import { makeScratchFolder, removeFolder } from '../../support/scratch.js';
import { clip } from '../../support/text.js';
import type { CliAdapter } from './adapter.js';
import { commandOf, type Installation, volumesOf } from './installation.js';

const TIMEOUT_MS = 180_000;
const VERSION = /\d+\.\d+[\w.+-]*/;

/** Starts a CLI once in an empty sandbox, so that one that cannot start costs no attempt. Returns its version. */
export async function trialStart(
  adapter: CliAdapter,
  installation: Installation,
  backend: SandboxBackend,
  access: 'read-only' | 'writable' = 'read-only',
): Promise<string> {
  const workspace = await makeScratchFolder('trial');
  try {
    const { [installation.volume]: _own, ...others } = volumesOf(installation);
    const mounts =
      access === 'writable'
        ? { volumes: { [installation.volume]: installation.root }, readOnlyVolumes: others }
        : { readOnlyVolumes: volumesOf(installation) };
    const sandbox = await backend.open({ workspace, ...mounts });
    try {
      await assertNeedIsMet(adapter, sandbox);
      return await askVersion(adapter, installation, sandbox);
    } finally {
      await sandbox.close();
    }
  } finally {
    await removeFolder(workspace);
  }
}

export function describeNeed(name: string, need: NonNullable<CliAdapter['needs']>): string {
  return `${name} needs ${need.program} among the system's programs. Run \`sudo apt-get install ${need.debianPackage}\`.`;
}

async function assertNeedIsMet({ name, needs }: CliAdapter, sandbox: Sandbox): Promise<void> {
  if (!needs) return;
  const { code } = await runCommand(sandbox, [needs.program, '--version'], { timeoutMs: TIMEOUT_MS });
  if (code !== 0) throw new UsageError(describeNeed(name, needs));
}

async function askVersion(
  { name }: CliAdapter,
  installation: Installation,
  sandbox: Sandbox,
): Promise<string> {
  const command = [...commandOf(installation, sandbox), '--version'];
  const { code, stdout, stderr } = await runCommand(sandbox, command, { timeoutMs: TIMEOUT_MS });
  const version = VERSION.exec(stdout)?.[0];
  if (code === 0 && version) return version;
  throw new UsageError(
    `${name} did not give its version when started in the sandbox, which sees only ${installation.root} and the ` +
      `system's programs. Install it again there, or name another copy with --agent-binary ${name}=PATH.\n` +
      clip(stderr.trim() || stdout.trim(), 1500),
  );
}
