import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/** Runs the app as its own process, with no records. */
export async function startPharmacy() {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const folder = mkdtempSync(join(tmpdir(), 'pharmacy-'));
  const child = spawn(process.execPath, ['src/main.js'], {
    env: { ...process.env, PORT: String(port), DATA_DIR: folder },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const exited = once(child, 'exit');
  while (!(await fetch(`${origin}/health`).catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error('The app did not start.');
    await delay(50);
  }

  return {
    /**
     * @param {string} path
     * @param {object} body
     */
    post: (path, body) =>
      fetch(origin + path, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      }),

    /** @param {string} medicine */
    async stockOf(medicine) {
      /** @type {{ code: string, stock: number }[]} */
      const medicines = await (await fetch(`${origin}/api/medicines`)).json();
      return medicines.find(({ code }) => code === medicine)?.stock;
    },

    async stop() {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
