import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sandboxBackend } from '../../src/sandbox/backends.js';
import { runCommand } from '../../src/sandbox/run-command.js';
import type { SandboxKind, SandboxSpec } from '../../src/sandbox/sandbox.js';
import { freePort } from '../../src/support/free-port.js';
import { scratchFolder } from '../support/scratch.js';
import { serveOnLoopback } from '../support/servers.js';

const ECHO_SERVER = `
  require('node:http')
    .createServer((request, response) => request.pipe(response))
    .listen(process.env.PORT, '127.0.0.1', () => console.log('up'));`;

/** What every back end does. */
export function testContract(kind: SandboxKind) {
  async function open(spec: Partial<SandboxSpec> = {}) {
    const workspace = await scratchFolder();
    const sandbox = await sandboxBackend(kind).open({ workspace, ...spec });
    onTestFinished(() => sandbox.close());
    const shell = (script: string, options = {}) =>
      runCommand(sandbox, ['sh', '-c', script], { timeoutMs: 60_000, ...options });
    return { sandbox, workspace, shell };
  }

  test('runs a command in the workspace, with its input, output and exit code', async () => {
    const { shell, workspace } = await open();
    const result = await shell('cat > note; echo "$GREETING"; echo oops >&2; exit 3', {
      input: '茶',
      env: { GREETING: 'hello' },
    });
    expect(result).toMatchObject({ code: 3, stdout: 'hello\n', stderr: 'oops\n', timedOut: false });
    expect(await readFile(join(workspace, 'note'), 'utf8')).toBe('茶');
  });

  test('leads an alias to its real port, under either name for loopback', async () => {
    const { port } = await serveOnLoopback((_request, response) => response.end('served'));
    const alias = await freePort();
    const { shell } = await open({ aliases: new Map([[alias, port]]) });
    const read = `for (const host of ['localhost', '127.0.0.1']) fetch('http://' + host + ':${alias}').then((reply) => reply.text()).then(console.log)`;
    expect((await shell(`node -e "${read}"`)).stdout).toBe('served\nserved\n');
  });

  test('passes on nothing from the host environment', async () => {
    const { shell } = await open();
    expect(process.env.VITEST).toBe('true');
    expect((await shell('env')).stdout).not.toContain('VITEST');
  });

  test('reports a missing program as exit 127', async () => {
    const { sandbox } = await open();
    expect(await runCommand(sandbox, ['no-such-program'], { timeoutMs: 60_000 })).toMatchObject({
      code: 127,
    });
  });

  test('kills a command at its time limit, and stays usable', async () => {
    const { shell } = await open();
    expect(await shell('sleep 600', { timeoutMs: 100 })).toMatchObject({ timedOut: true, signal: 'SIGKILL' });
    expect((await shell('echo alive')).stdout).toBe('alive\n');
  });

  test('returns when a command ends but its background child holds the output open', async () => {
    const { shell } = await open();
    expect(await shell('sleep 600 & echo started')).toMatchObject({ code: 0, stdout: 'started\n' });
  });

  test('caps 300 MB of output, keeps its end and says so', async () => {
    const { shell } = await open();
    const result = await shell('head -c 300000000 /dev/zero; echo last', { maxOutputBytes: 1000 });
    expect(result.truncated).toBe(true);
    expect(result.stdout).toContain('[299999005 bytes of output left out]');
    expect(result.stdout.endsWith('last\n')).toBe(true);
  });

  test('shares a volume', async () => {
    const data = await scratchFolder();
    const { sandbox, shell } = await open({ volumes: { data } });
    await shell('echo kept > "$DATA/file"', { env: { DATA: sandbox.volumePath('data') } });
    expect(await readFile(join(data, 'file'), 'utf8')).toBe('kept\n');
  });

  test('reaches a listed port of the host', async () => {
    const service = await serveOnLoopback((_request, response) => response.end('from the host'));
    const { sandbox } = await open({ reach: [service.port] });
    const script = `fetch('${service.url}').then((reply) => reply.text()).then(console.log)`;
    const result = await runCommand(sandbox, ['node', '-e', script], { timeoutMs: 60_000 });
    expect(result.stdout).toBe('from the host\n');
  });

  test('serves large bodies in parallel on an exposed port, also after everything was killed', async () => {
    const { sandbox } = await open();
    const port = await sandbox.exposePort();
    const digest = (data: Buffer) => createHash('sha256').update(data).digest('hex');
    for (let boot = 0; boot < 2; boot++) {
      const server = sandbox.spawn(['node', '-e', ECHO_SERVER], { PORT: String(port) });
      await once(server.stdout, 'data');
      const bodies = Array.from({ length: 6 }, () => randomBytes(700_000));
      const echoes = bodies.map(async (body) => {
        const reply = await fetch(`http://127.0.0.1:${port}`, { method: 'POST', body });
        return digest(Buffer.from(await reply.arrayBuffer()));
      });
      expect(await Promise.all(echoes)).toEqual(bodies.map(digest));
      await sandbox.killAll();
      expect((await server.exited).signal).toBe('SIGKILL');
      await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow();
    }
  });
}
