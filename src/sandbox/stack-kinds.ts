import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { assertNpmFinished, NPM_CI } from '../support/npm-ci.js';

export interface InstallPlace {
  /** The host's folder with the files that define the stack. */
  source: string;
  /** Where the commands run, beside a copy of those files. */
  folder: string;
  python: string;
}

/** One language's way to install a stack, and to offer it to a workspace. */
export interface StackKind {
  /** The files that define the stack. */
  files: readonly string[];
  /** The folder that installing makes. */
  product: string;
  /** The product's folder of programs. */
  programs: string;
  /** Where a sandbox sees the product. */
  mountedAt: string;
  /** Its name as a link in a workspace that is used outside a sandbox. */
  linkedAs: string;
  /** What to check when installing fails. */
  advice: string;
  /** Whatever else an installed stack depends on. */
  runtime(): string;
  commands(place: InstallPlace): string[][];
  /** For commands whose success does not prove it. */
  assertFinished?(folder: string): void;
}

const npm: StackKind = {
  files: ['package.json', 'package-lock.json'],
  product: 'node_modules',
  programs: '.bin',
  // Node.js looks for packages in every parent folder, so the workspace itself stays free of them.
  mountedAt: '/node_modules',
  linkedAs: 'node_modules',
  advice: 'npm can reach its registry',
  runtime: () => `${process.platform}-${process.arch}`,
  commands: ({ folder }) => [['npm', ...NPM_CI, '--include=dev', '--prefix', folder]],
  assertFinished: assertNpmFinished,
};

/** The system's own, because a sandbox does not see one that lives in a home folder, as pyenv's does. */
export function systemPython(): string {
  return ['/usr/bin/python3', '/usr/local/bin/python3'].find((path) => existsSync(path)) ?? 'python3';
}

const pip: StackKind = {
  files: ['requirements.txt'],
  product: 'venv',
  programs: 'bin',
  mountedAt: '/opt/venv',
  linkedAs: '.venv',
  advice:
    'Python 3.10 or later is installed with its venv module (`sudo apt-get install python3-venv`), that pip can reach its index',
  runtime: () => `${npm.runtime()}-${existsSync(systemPython()) ? realpathSync(systemPython()) : ''}`,
  commands({ source, folder, python }) {
    // Wheels only, so that installing runs no package's code.
    const flags = ['--no-deps', '--only-binary=:all:', '--disable-pip-version-check'];
    // For a package so large that compiling all of it costs more than it could ever save.
    const requirements = readFileSync(join(source, 'requirements.txt'), 'utf8');
    if (/^# paygym: no-compile$/m.test(requirements)) flags.push('--no-compile');
    return [
      [python, '-m', 'venv', 'venv'],
      [join(folder, 'venv/bin/python'), '-m', 'pip', 'install', ...flags, '-r', 'requirements.txt'],
    ];
  },
};

export const STACK_KINDS: readonly StackKind[] = [npm, pip];

/** The kinds whose files a stack's folder has, whether that is its source or its installed copy. */
export function kindsIn(folder: string): StackKind[] {
  return STACK_KINDS.filter(({ files }) => files.every((name) => existsSync(join(folder, name))));
}
