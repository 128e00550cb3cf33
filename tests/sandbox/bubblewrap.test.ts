import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chmod, cp, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { sandboxBackend } from '../../src/sandbox/backends.js';
import { masksFor } from '../../src/sandbox/bubblewrap/mounts.js';
import { packageRoot } from '../../src/support/paths.js';
import { scratchFolder } from '../support/scratch.js';
import { testIsolation } from './isolation.js';

testIsolation('bubblewrap');

test.runIf(existsSync('/proc/net/if_inet6'))('an app that listens only on ::1 is reached', async () => {
  const sandbox = await sandboxBackend('bubblewrap').open({ workspace: await scratchFolder() });
  onTestFinished(() => sandbox.close());
  const port = await sandbox.exposePort();
  const serve = `http.createServer((_, response) => response.end('six')).listen(${port}, '::1', () => console.log('up'))`;
  await once(sandbox.spawn(['node', '-e', serve]).stdout, 'data');
  expect(await (await fetch(`http://127.0.0.1:${port}`)).text()).toBe('six');
});

test('a global install of paygym is masked inside the folders that are mounted', () => {
  const binds = [
    { source: '/usr/lib', target: '/usr/lib' },
    { source: '/home/ann/.nvm/v20/lib', target: '/opt/node/lib' },
  ];
  const privateFolders = [
    '/usr/lib/node_modules/paygym',
    '/home/ann/.nvm/v20/lib/node_modules/paygym',
    '/home/ann',
  ];
  expect(masksFor(binds, privateFolders)).toEqual([
    '/usr/lib/node_modules/paygym',
    '/opt/node/lib/node_modules/paygym',
  ]);
});

test.runIf(process.getuid?.() === 0)(
  'an ordinary user gets the same sandbox and the same limits',
  async () => {
    // The checkout may lie in a folder that only root can enter, so the user gets a copy of what it needs.
    const copy = await scratchFolder();
    await chmod(copy, 0o755);
    for (const path of [
      'package.json',
      'dist/src/sandbox',
      'dist/src/support',
      'node_modules/which',
      'node_modules/isexe',
    ]) {
      await cp(join(packageRoot, path), join(copy, path), { recursive: true });
    }
    await symlink('dist/src', join(copy, 'src'));
    await writeFile(
      join(copy, 'try.js'),
      `import { sandboxBackend } from './src/sandbox/backends.js';
     import { runCommand } from './src/sandbox/run-command.js';
     import { makeScratchFolder, removeFolder } from './src/support/scratch.js';
     const workspace = await makeScratchFolder('test');
     const sandbox = await sandboxBackend('bubblewrap').open({ workspace, limits: { processes: 20 } });
     const script = 'echo ok > file; cat file; for i in $(seq 30); do sleep 50 & done; wait';
     const { stdout } = await runCommand(sandbox, ['sh', '-c', script], { timeoutMs: 60000 });
     await sandbox.close();
     await removeFolder(workspace);
     console.log(stdout + sandbox.endedBecause);`,
    );
    const { stdout } = await execa(process.execPath, ['try.js'], {
      cwd: copy,
      uid: 65534,
      gid: 65534,
      env: { HOME: '/nonexistent' },
    });
    expect(stdout).toBe('ok\nit ran more than 20 processes');
  },
);
