import { say, succeeds } from './shell.mjs';

/**
 * @typedef {object} SystemPackage
 * @property {string} name Debian's name for it.
 * @property {string} purpose
 * @property {Record<string, string>} elsewhere The command for each other package manager that has it.
 */

/** @type {SystemPackage} */
export const GIT = {
  name: 'git',
  purpose: "keeps each workspace's history",
  elsewhere: { dnf: 'sudo dnf install git', pacman: 'sudo pacman -S git', brew: 'brew install git' },
};

/** @type {SystemPackage} */
export const BUBBLEWRAP = {
  name: 'bubblewrap',
  purpose: 'is the sandbox',
  elsewhere: { dnf: 'sudo dnf install bubblewrap', pacman: 'sudo pacman -S bubblewrap' },
};

/** @type {SystemPackage} */
export const CHROMIUM = {
  name: 'chromium-headless-shell',
  purpose: 'runs the checks that need a browser',
  elsewhere: {
    snap: 'sudo snap install chromium',
    dnf: 'sudo dnf install chromium',
    pacman: 'sudo pacman -S chromium',
    brew: 'brew install --cask google-chrome',
  },
};

/** @type {SystemPackage} */
export const FONTCONFIG = {
  name: 'fontconfig',
  purpose: 'lists the installed fonts',
  elsewhere: { dnf: 'sudo dnf install fontconfig', pacman: 'sudo pacman -S fontconfig' },
};

/** @type {SystemPackage} */
export const CJK_FONTS = {
  name: 'fonts-noto-cjk',
  purpose: 'draws Korean, Japanese and Chinese pages',
  elsewhere: { dnf: 'sudo dnf install google-noto-sans-cjk-fonts', pacman: 'sudo pacman -S noto-fonts-cjk' },
};

/** @type {SystemPackage} */
export const PYTHON = {
  name: 'python3-venv',
  purpose: 'runs the Python tasks',
  elsewhere: {
    dnf: 'sudo dnf install python3',
    pacman: 'sudo pacman -S python',
    brew: 'brew install python',
  },
};

/** @param {string} program */
export function isOnPath(program) {
  return succeeds(['sh', '-c', 'command -v "$1"', 'sh', program], 'hidden');
}

/**
 * Installs with apt where that needs no password, and otherwise prints the command to run.
 * @param {readonly SystemPackage[]} missing
 */
export function installOrExplain(missing) {
  if (missing.length === 0) return;
  const hasApt = isOnPath('apt-get');
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  const apt = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-y'];
  const mayInstall = hasApt && succeeds([...asRoot, 'true'], 'hidden');
  if (mayInstall) succeeds([...apt, 'update'], 'hidden');
  for (const wanted of missing) {
    if (mayInstall) {
      say(`Installing ${wanted.name} with apt-get. It ${wanted.purpose}.`);
      if (succeeds([...apt, 'install', '--no-install-recommends', wanted.name], 'hidden')) continue;
    }
    say(`${wanted.name} ${wanted.purpose}, and could not be installed here. ${howToInstall(wanted, hasApt)}`);
  }
}

/**
 * @param {SystemPackage} wanted
 * @param {boolean} hasApt
 */
function howToInstall({ name, elsewhere }, hasApt) {
  const other = Object.entries(elsewhere).find(([manager]) => isOnPath(manager))?.[1];
  if (other && !(hasApt && succeeds(['apt-cache', 'show', name], 'hidden'))) return `Run: ${other}`;
  if (process.platform === 'linux') return `Run: sudo apt-get install ${name}`;
  return elsewhere.brew ? `Run: ${elsewhere.brew}` : 'It runs on Linux only.';
}
