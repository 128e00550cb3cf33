// Whoever types the commands: an administrator who installs, or an ordinary user who runs what was installed.
import { mkdir } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { passRegistrySettings } from '../../../src/sandbox/install/registry-settings.js';
import type { Environment } from '../../../src/sandbox/sandbox.js';

const SYSTEM_PROGRAMS = ['/usr/local/bin', '/usr/bin', '/bin'];
const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;

export interface Place {
  cwd: string;
  /** Folders that come before the system's on the PATH. */
  programs: readonly string[];
  env?: Environment;
}

function searchPath({ programs }: Place): string {
  return [...programs, ...SYSTEM_PROGRAMS].join(delimiter);
}

/** Runs as the tests' own user, and throws unless it succeeds. `npm run`'s variables are left behind. */
export async function asAdministrator(place: Place, program: string, ...args: string[]): Promise<string> {
  const isFromNpmRun = (name: string): boolean =>
    /^npm_(?!config_)|^npm_config_(local_|global_)?prefix$|^NODE(_ENV)?$/.test(name);
  const own = Object.entries(process.env).filter(([name]) => !isFromNpmRun(name));
  const env = { ...Object.fromEntries(own), PATH: searchPath(place), ...place.env };
  return (await execa(program, args, { cwd: place.cwd, env, extendEnv: false })).stdout;
}

/** `nobody` when the tests run as root, with an empty home and only the registries' settings. */
export class OrdinaryUser {
  private constructor(
    readonly home: string,
    private readonly env: Environment,
  ) {}

  static async create(home: string): Promise<OrdinaryUser> {
    const TMPDIR = join(home, 'tmp');
    await mkdir(TMPDIR, { recursive: true });
    const { PAYGYM_CHROMIUM } = process.env;
    const user = new OrdinaryUser(home, {
      ...(await passRegistrySettings(home, home)),
      ...(PAYGYM_CHROMIUM && { PAYGYM_CHROMIUM }),
      HOME: home,
      TMPDIR,
      NO_COLOR: '1',
    });
    await user.own(home);
    return user;
  }

  async own(folder: string): Promise<void> {
    if (isRoot) await execa('chown', ['-R', `${NOBODY}:${NOBODY}`, folder]);
  }

  /** Never throws: the result has the exit status. */
  attempt(place: Place, program: string, ...args: string[]) {
    return execa(program, args, {
      cwd: place.cwd,
      env: { ...this.env, PATH: searchPath(place), ...place.env },
      extendEnv: false,
      reject: false,
      ...(isRoot && { uid: NOBODY, gid: NOBODY }),
    });
  }

  /** Throws unless the command succeeds. */
  async run(place: Place, program: string, ...args: string[]): Promise<string> {
    const result = await this.attempt(place, program, ...args);
    if (result.failed) throw new Error(result.message);
    return result.stdout;
  }
}
