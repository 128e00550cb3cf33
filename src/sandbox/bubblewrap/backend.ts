import which from 'which';
import { Fault, messageOf } from '../../support/errors.js';
import { makeScratchFolder, removeFolder } from '../../support/scratch.js';
import { routesOf } from '../ports.js';
import type { Sandbox, SandboxBackend, SandboxSpec } from '../sandbox.js';
import { layoutOf, makeRealFolder } from '../stack-layout.js';
import { SupervisedSandbox } from '../supervised.js';
import { BubblewrapEnclosure } from './enclosure.js';

const NOT_INSTALLED =
  'bubblewrap is not installed. Install it with `sudo apt-get install bubblewrap`, or your system’s equivalent.';

/** The program that has been seen to work. Choosing the default and the checks before a run both ask. */
let proven: string | undefined;

async function open(spec: SandboxSpec): Promise<Sandbox> {
  const program = await which('bwrap', { nothrow: true });
  if (!program) throw new Fault('sandbox', NOT_INSTALLED);
  for (const folder of layoutOf(spec.stack).folders) makeRealFolder(spec.workspace, folder);
  const enclosure = new BubblewrapEnclosure(program, spec);
  const sandbox = new SupervisedSandbox(enclosure, routesOf(spec.reach, spec.aliases));
  if (await sandbox.start()) {
    void enclosure.enforceLimits();
    void sandbox.limitDisk(spec);
    return sandbox;
  }
  await sandbox.close();
  throw new Fault('sandbox', `The sandbox did not start: ${enclosure.errors || 'bubblewrap gave no reason'}`);
}

async function problem(): Promise<string | undefined> {
  if (process.platform !== 'linux')
    return 'bubblewrap runs on Linux only. Elsewhere, install Docker or Podman for --sandbox docker.';
  const program = await which('bwrap', { nothrow: true });
  if (!program) return NOT_INSTALLED;
  if (program === proven) return undefined;
  const workspace = await makeScratchFolder('probe');
  try {
    await (await open({ workspace })).close();
    proven = program;
    return undefined;
  } catch (error) {
    return (
      `${messageOf(error)}. paygym needs bubblewrap 0.8 or later and unprivileged user namespaces. On Ubuntu 24.04 ` +
      'and later, allow them with `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`, or install Docker or Podman.'
    );
  } finally {
    await removeFolder(workspace);
  }
}

export const bubblewrap: SandboxBackend = { kind: 'bubblewrap', problem, open };
