import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { sandboxBackend } from '../../src/sandbox/backends.js';
import { runCommand } from '../../src/sandbox/run-command.js';
import type { SandboxKind, SandboxSpec } from '../../src/sandbox/sandbox.js';
import { processesMarked } from '../support/processes.js';
import { scratchFolder } from '../support/scratch.js';
import { serveOnLoopback } from '../support/servers.js';

const MIB = 1024 * 1024;

/** What every back end but `none` does. */
export function testIsolation(kind: SandboxKind) {
  async function open(spec: Partial<SandboxSpec> = {}) {
    const sandbox = await sandboxBackend(kind).open({ workspace: await scratchFolder(), ...spec });
    onTestFinished(() => sandbox.close());
    const shell = (script: string) => runCommand(sandbox, ['bash', '-c', script], { timeoutMs: 60_000 });
    return { sandbox, shell };
  }

  test('a port of the host that is not listed cannot be reached', async () => {
    const listed = await serveOnLoopback((_request, response) => response.end());
    const unlisted = await serveOnLoopback((_request, response) => response.end());
    const { shell } = await open({ reach: [listed.port] });
    expect((await shell(`: > /dev/tcp/127.0.0.1/${listed.port}`)).code).toBe(0);
    expect((await shell(`: > /dev/tcp/127.0.0.1/${unlisted.port}`)).stderr).toContain('Connection refused');
  });

  test('there is no network interface but loopback, no capability, and no writable system folder', async () => {
    const { shell } = await open();
    expect((await shell("awk -F: 'NR > 2 { print $1 }' /proc/net/dev")).stdout.trim()).toBe('lo');
    expect((await shell('grep CapEff /proc/self/status')).stdout).toMatch(/\s0{16}\n/);
    expect((await shell('grep NoNewPrivs /proc/self/status')).stdout).toMatch(/\s1\n/);
    // An engine makes /dev a small memory folder of root's, which is who root's containers run as.
    const devices = kind === 'docker' ? '' : '/dev';
    const written = await shell(
      `for folder in / /usr/bin ${devices} /etc /run/sandbox; do touch $folder/x && echo $folder; done`,
    );
    expect(written.stdout).toBe('');
  });

  test('a detached child that ignores SIGTERM is gone once the sandbox is closed', async () => {
    const marker = randomUUID();
    const { sandbox, shell } = await open();
    await shell(`setsid bash -c 'trap "" TERM; while :; do sleep 1; done' ${marker} >/dev/null 2>&1 &`);
    expect(processesMarked(marker)).not.toEqual([]);
    await sandbox.close();
    expect(processesMarked(marker)).toEqual([]);
  });

  test('killing every process named node leaves the sandbox working', async () => {
    const { shell } = await open();
    await shell('cd /proc; for pid in [0-9]*; do grep -qx node $pid/comm && kill -9 $pid; done');
    expect((await shell('echo alive')).stdout).toBe('alive\n');
  });

  test('a sandbox that its own command kills says so, and later commands fail rather than hang', async () => {
    const { sandbox, shell } = await open();
    await shell('kill -9 $PPID; sleep 600');
    expect(sandbox.endedBecause).toContain('killed its first process');
    expect((await shell('echo alive')).signal).toBe('SIGKILL');
  });

  test('memory is limited over all processes together', async () => {
    const { sandbox, shell } = await open({ limits: { memoryBytes: 300 * MIB } });
    const hog = `node -e 'globalThis.kept = Buffer.alloc(${120 * MIB}, 1); setTimeout(() => {}, 50000)'`;
    await shell(`${hog} & ${hog} & ${hog} & wait`);
    expect(sandbox.endedBecause).toBe('it used more than 300 MiB of memory');
  });

  test('the number of processes is limited', async () => {
    const { sandbox, shell } = await open({ limits: { processes: 20 } });
    await shell('for i in $(seq 30); do sleep 50 & done; wait');
    expect(sandbox.endedBecause).toBe('it ran more than 20 processes');
  });

  test('files, /tmp and /dev/shm are limited in size', async () => {
    const { shell } = await open({ limits: { fileBytes: 2 * MIB, scratchBytes: MIB } });
    expect((await shell('head -c 3000000 /dev/zero > big; stat -c %s big')).stdout).toBe(`${2 * MIB}\n`);
    for (const folder of ['/tmp', '/dev/shm']) {
      expect((await shell(`head -c 1500000 /dev/zero > ${folder}/big`)).stderr).toContain('No space left');
    }
  });

  test('a sandbox that cannot start is a fault that gives the reason', async () => {
    await expect(sandboxBackend(kind).open({ workspace: '/no/such/folder' })).rejects.toMatchObject({
      kind: 'sandbox',
      message: expect.stringContaining('/no/such/folder'),
    });
  });
}
