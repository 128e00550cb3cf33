import { join } from 'node:path';
import { modifiedAt } from './build.mjs';
import { giveUp, ROOT, say, succeeds } from './shell.mjs';

/** An npm command that runs this script hands down its own flags, such as --global, as variables. */
const INSTALL = [
  ...['npm', 'ci', '--global=false', '--dry-run=false', '--include=dev', '--include=optional'],
  ...['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'],
];

export function requireNodeVersion() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    giveUp(`paygym needs Node.js 20.19 or later, and this is ${process.versions.node}.`);
  }
}

export function arePackagesStale() {
  const installedAt = modifiedAt(join(ROOT, 'node_modules/.package-lock.json'));
  return modifiedAt(join(ROOT, 'package-lock.json')) > installedAt;
}

export function installPackages() {
  say("Installing paygym's npm packages into node_modules.");
  // npm 10 can exit with status 0 when its downloads fail.
  if (succeeds(INSTALL) && !arePackagesStale()) return;
  giveUp('npm could not install the packages. Check that it can reach its registry.');
}
