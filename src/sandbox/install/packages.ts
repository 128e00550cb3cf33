import { execFile } from 'node:child_process';
import { copyFile, mkdir, readdir, rename, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Stack } from '../../contract/task.js';
import { shellCommand } from '../../support/shell.js';
import { sandboxBackend } from '../backends.js';
import { WORKSPACE } from '../layout.js';
import type { SandboxKind } from '../sandbox.js';
import { kindsIn, systemPython } from '../stack-kinds.js';
import { productsOf } from '../stack-layout.js';
import { runInstall } from './run-install.js';

const INSTALL_TIMEOUT_MS = 10 * 60_000;

/** Installs a stack's locked packages, with the Node.js and the Python that will run them. */
export async function installPackages(stack: Stack, sandbox: SandboxKind, staging: string): Promise<void> {
  await (sandbox === 'docker' ? installInContainer(stack, staging) : installOnHost(stack, staging));
  for (const kind of kindsIn(stack.directory)) kind.assertFinished?.(staging);
}

async function copyLockFiles({ directory }: Stack, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const name of kindsIn(directory).flatMap(({ files }) => files)) {
    await copyFile(join(directory, name), join(folder, name));
  }
}

async function installOnHost(stack: Stack, staging: string): Promise<void> {
  await copyLockFiles(stack, staging);
  const place = { source: stack.directory, folder: staging, python: systemPython() };
  for (const [program = '', ...args] of kindsIn(stack.directory).flatMap((kind) => kind.commands(place))) {
    await promisify(execFile)(program, args, { cwd: staging, timeout: INSTALL_TIMEOUT_MS });
  }
}

async function installInContainer(stack: Stack, staging: string): Promise<void> {
  const products = productsOf(staging);
  await copyLockFiles(stack, products);
  const place = { source: stack.directory, folder: WORKSPACE, python: 'python3' };
  const commands = kindsIn(stack.directory).flatMap((kind) => kind.commands(place));
  await runInstall({
    name: stack.name,
    step: { command: commands.map((command) => shellCommand(command)).join('; '), files: [], produces: [] },
    layout: { folders: [], env: {} },
    backend: sandboxBackend('docker'),
    staging,
    advice:
      'Check that the image has npm and Python with venv, and that a container can reach their registries.',
  });
  for (const name of await readdir(products)) await rename(join(products, name), join(staging, name));
  await rmdir(products);
}
