// The first process of every sandbox. It starts commands and relays ports for the host, over file descriptor 3,
// or in a container over its standard streams.
// It is readable from inside, holds no secret, and can ask the host for nothing but its listed ports.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect, createServer, Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { CONTAINER_EXITS } from './exits.mjs';
import { joinStreams } from './join-streams.mjs';
import { bridge, type Channel, Link } from './link.mjs';
import type { HostRequest, InsideRequest, SpawnRequest } from './requests.mjs';
import { watchLimits } from './watchdog.mjs';

const LOOPBACK_HOSTS = ['127.0.0.1', '::1'];
const MAX_KILL_ROUNDS = 1000;
/** The threads of a container's runtime use up the first few ids. */
const MAX_OWN_PID = 64;

// `kill-all` signals every process in reach, which is only acceptable in a process namespace of our own.
if (process.ppid !== 1 || process.pid > MAX_OWN_PID)
  throw new Error('The supervisor runs only inside a sandbox.');

// Agents restart their dev servers with `pkill node`, which must not take the sandbox down with them.
process.title = 'sandbox-init';
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGUSR1']) process.on(signal, () => {});

// Only a container is told its limits: the host cannot watch it from outside.
const [, , limits] = process.argv;
if (limits) watchLimits('/proc', JSON.parse(limits), (breach) => process.exit(CONTAINER_EXITS[breach]));

const host = limits ? standardStreams() : new Socket({ fd: 3, readable: true, writable: true });
host.on('close', () => process.exit());

const link: Link = new Link(host, 'inside', (channel, message) => {
  const request = message as HostRequest;
  if (request.kind === 'spawn') start(request, channel);
  else if (request.kind === 'connect') connectTo(request.port, channel);
  else if (request.kind === 'listen') answer(channel, Promise.all(request.ports.map(listenFor)));
  else if (request.kind === 'kill-all') answer(channel, killAll());
});

function standardStreams(): Duplex {
  const joined = joinStreams(process.stdin, process.stdout);
  process.stdin.on('close', () => joined.destroy());
  return joined;
}

function answer(channel: Channel, work: Promise<unknown>): void {
  void work.then(() => channel.resume().end('done'));
}

/** An app may listen on either family. `autoSelectFamily` would give up on the first after 250 ms, even on a busy machine. */
function connectTo(port: number, channel: Channel, [host, ...others] = LOOPBACK_HOSTS): void {
  const socket = connect({ port, host, allowHalfOpen: true });
  const giveUp = (): void => {
    if (others.length > 0) connectTo(port, channel, others);
    else channel.end(() => channel.destroy());
  };
  socket.once('error', giveUp).once('connect', () => {
    if (channel.destroyed) socket.destroy();
    else bridge(socket.off('error', giveUp), channel);
  });
}

async function listenFor(port: number): Promise<void> {
  const request: InsideRequest = { port };
  const server = createServer({ allowHalfOpen: true }, (socket) => bridge(socket, link.open(request)));
  await once(server.listen(port, '127.0.0.1'), 'listening');
}

function start(request: SpawnRequest, control: Channel): void {
  const stdio = link.channel(request.stdio) as Channel;
  const stderr = (link.channel(request.stderr) as Channel).resume();
  const failToStart = (error: unknown): void => {
    stdio.resume().end();
    stderr.end(`${error}\n`);
    control.resume().end(JSON.stringify({ code: 127, signal: null }));
  };
  try {
    const [program = '', ...args] = request.command;
    const child = spawn(program, args, { env: request.env, detached: true });
    child.on('error', failToStart);
    child.on('exit', (code, signal) => control.end(JSON.stringify({ code, signal })));
    if (child.pid === undefined) return;
    const group = -child.pid;
    control.on('data', () => killQuietly(group));
    child.stdin.on('error', () => {}).on('close', () => stdio.resume());
    stdio.pipe(child.stdin);
    child.stdout.pipe(stdio);
    child.stderr.pipe(stderr);
  } catch (error) {
    failToStart(error);
  }
}

function killQuietly(target: number): void {
  try {
    process.kill(target, 'SIGKILL');
  } catch {
    // Already gone.
  }
}

async function killAll(): Promise<void> {
  const isOther = (name: string): boolean => Number(name) > 1 && Number(name) !== process.pid;
  for (let round = 0; round < MAX_KILL_ROUNDS && readdirSync('/proc').some(isOther); round++) {
    killQuietly(-1);
    await delay(2);
  }
}
