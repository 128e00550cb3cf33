// npm runs this before it packs or links a clone, and twice in the clone that it makes of a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build, isBuildStale } from './setup/build.mjs';
import { installPackages, requireNodeVersion } from './setup/packages.mjs';
import { giveUp, ROOT } from './setup/shell.mjs';

/**
 * To build from a git URL, npm starts a second npm. Before version 12 that one inherits --global, and puts a link to
 * the temporary clone where the first is still unpacking. Going on would leave an install that cannot start.
 */
function refuseGlobalInstallFromGit() {
  const { npm_config_global, npm_package_version: version, _PACOTE_NO_PREPARE_: gitUrls } = process.env;
  if (npm_config_global !== 'true' || !gitUrls) return;
  const url = gitUrls.split('\n').at(-1);
  giveUp(
    'This version of npm cannot install globally straight from a git URL. Use npm 12, or pack first:\n' +
      `  npm pack '${url}' && npm install --global ./paygym-${version}.tgz`,
  );
}

requireNodeVersion();
refuseGlobalInstallFromGit();
if (!existsSync(join(ROOT, 'node_modules/.bin/tsc'))) installPackages();
if (isBuildStale()) await build();
