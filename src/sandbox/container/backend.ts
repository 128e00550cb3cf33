import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Fault, messageOf } from '../../support/errors.js';
import { makeScratchFolder, removeFolder } from '../../support/scratch.js';
import { routesOf } from '../ports.js';
import { runCommand } from '../run-command.js';
import { DEFAULT_SANDBOX_LIMITS, type Sandbox, type SandboxBackend, type SandboxSpec } from '../sandbox.js';
import { layoutOf, makeRealFolder } from '../stack-layout.js';
import { SupervisedSandbox } from '../supervised.js';
import { ContainerEnclosure } from './enclosure.js';
import { findEngine } from './engine.js';
import { ensureImage } from './image.js';
import { ensureOwnFiles } from './own-files.js';

/** An engine may have to wake its virtual machine, or to copy the whole image. */
const START_TIMEOUT_MS = 120_000;
const SHARING_ADVICE =
  'The engine must run on this computer, and share the temporary folder (TMPDIR) and the cache (PAYGYM_CACHE).';

async function enclose(spec: SandboxSpec): Promise<ContainerEnclosure> {
  const engine = await findEngine();
  const image = await ensureImage(engine);
  try {
    const ownFiles = await ensureOwnFiles(engine);
    for (const folder of layoutOf(spec.stack).folders) makeRealFolder(spec.workspace, folder);
    const limits = { ...DEFAULT_SANDBOX_LIMITS, ...spec.limits };
    return new ContainerEnclosure({ engine, image, name: `paygym-${randomUUID()}`, ownFiles, spec, limits });
  } catch (error) {
    throw new Fault('sandbox', `The container did not start: ${messageOf(error)}`, { cause: error });
  }
}

async function open(spec: SandboxSpec): Promise<Sandbox> {
  const enclosure = await enclose(spec);
  const sandbox = new SupervisedSandbox(enclosure, routesOf(spec.reach, spec.aliases));
  if (await sandbox.start(START_TIMEOUT_MS)) {
    void sandbox.limitDisk(spec);
    return sandbox;
  }
  await sandbox.close();
  const reason = enclosure.errors || 'the engine gave no reason';
  throw new Fault('sandbox', `The container did not start: ${reason}\n${SHARING_ADVICE}`);
}

/** It builds the image if need be. An engine that mounted some other folder would grade every solution as empty. */
async function problem(): Promise<string | undefined> {
  const workspace = await makeScratchFolder('probe');
  try {
    const sandbox = await open({ workspace });
    await runCommand(sandbox, ['sh', '-c', ': > shared'], { timeoutMs: START_TIMEOUT_MS });
    await sandbox.close();
    if (existsSync(join(workspace, 'shared'))) return undefined;
    return sandbox.fault?.message ?? `A container could not write to ${workspace}. ${SHARING_ADVICE}`;
  } catch (error) {
    return messageOf(error);
  } finally {
    await removeFolder(workspace);
  }
}

export const container: SandboxBackend = { kind: 'docker', problem, open };
