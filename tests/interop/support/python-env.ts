import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm, symlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { codeOf } from '../../../src/support/errors.js';
import { cacheDirectory } from '../../../src/support/paths.js';

const UV_REQUIREMENT = 'uv==0.13.15';
/** Oldest first, because packages have wheels for a new Python only after a while. */
const PYTHON_VERSIONS = ['3.12', '3.13'];
const PRINT_EXECUTABLE = 'import sys; assert sys.version_info >= (3, 12); print(sys.executable)';

export interface PythonEnvironment {
  /** The interpreter. */
  python: string;
  /** The folder with the packages' commands. */
  bin: string;
}

/** A virtual environment on Python 3.12 or later, installed once into the cache. Pin each requirement: `harbor==0.26.0`. */
export async function pythonEnvironment(
  name: string,
  requirements: readonly string[],
): Promise<PythonEnvironment> {
  const folder = await cached(name, requirements, async (target) => {
    const [uv, python] = await Promise.all([uvProgram(), recentPython()]);
    await execa(uv, ['venv', '--quiet', '--no-project', '--python', python, target]);
    await execa(uv, ['pip', 'install', '--quiet', '--python', target, ...requirements]);
  });
  return { python: join(folder, 'bin/python'), bin: join(folder, 'bin') };
}

/** The path of uv, which installs in seconds what takes pip minutes. */
export async function uvProgram(): Promise<string> {
  const folder = await cached('uv', [UV_REQUIREMENT], async (target) => {
    await execa('python3', ['-m', 'pip', 'install', '--quiet', '--target', target, UV_REQUIREMENT]);
  });
  return join(folder, 'bin/uv');
}

async function recentPython(): Promise<string> {
  for (const version of PYTHON_VERSIONS) {
    // pyenv puts every version's command on the PATH, but runs only the chosen one.
    const options = { env: { PYENV_VERSION: version }, reject: false };
    const { failed, stdout } = await execa(`python${version}`, ['-c', PRINT_EXECUTABLE], options);
    if (!failed) return stdout;
  }
  if (!(await which('micromamba', { nothrow: true }))) {
    const commands = PYTHON_VERSIONS.map((version) => `python${version}`).join(' or ');
    throw new Error(`This test needs ${commands} on the PATH. Install one, or micromamba to fetch one.`);
  }
  const requirement = `python=${PYTHON_VERSIONS[0]}`;
  const folder = await cached('python', [requirement], async (target) => {
    const flags = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
    await execa('micromamba', ['create', ...flags, '--prefix', target, requirement]);
  });
  return join(folder, 'bin/python');
}

/**
 * An installed environment cannot be moved, so each caller installs into a folder of its own, and the first to
 * finish publishes a link to it. Nobody sees half an install, and no lock can be left behind.
 */
export async function cached(
  name: string,
  requirements: readonly string[],
  install: (target: string) => Promise<void>,
): Promise<string> {
  const hash = createHash('sha256').update(requirements.join('\n')).digest('hex').slice(0, 16);
  const parent = join(cacheDirectory(), 'test-environments');
  const link = join(parent, `${name}-${hash}`);
  if (!existsSync(link)) {
    await mkdir(parent, { recursive: true });
    const folder = await mkdtemp(`${link}.`);
    try {
      await install(join(folder, 'installed'));
      await symlink(join(basename(folder), 'installed'), link);
    } catch (error) {
      await rm(folder, { recursive: true, force: true });
      if (codeOf(error) !== 'EEXIST') throw error;
    }
  }
  return realpath(link);
}
