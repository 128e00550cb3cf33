import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { messageOf, UsageError } from '../../support/errors.js';
import { PASSWORD_VARIABLE, type QueueAddress } from './address.js';

const RECONNECT_MS = 500;
const CONNECT_TIMEOUT_MS = 10_000;

/** A connection to Valkey or Redis. Once it is open, commands wait out an outage of any length. */
export class QueueServer {
  readonly redis: Redis;
  #readySince: number | undefined = performance.now();

  static async connect(address: QueueAddress, announce: (message: string) => void): Promise<QueueServer> {
    const { host, port, username, password } = address;
    const redis = new Redis({
      host,
      port,
      username,
      password,
      db: address.database,
      ...(address.usesTls && { tls: isIP(host) ? {} : { servername: host } }),
      maxRetriesPerRequest: null,
      retryStrategy: () => RECONNECT_MS,
    });
    try {
      await untilReady(redis);
    } catch (error) {
      redis.disconnect();
      throw unreachable(address, error);
    }
    return new QueueServer(redis, address, announce);
  }

  private constructor(redis: Redis, { shown }: QueueAddress, announce: (message: string) => void) {
    this.redis = redis;
    // Each lane listens to the connection.
    redis.setMaxListeners(0);
    redis.on('reconnecting', () => {
      if (this.#readySince !== undefined)
        announce(`The queue at ${shown} is gone. Waiting for it to return.`);
      this.#readySince = undefined;
    });
    redis.on('ready', () => {
      this.#readySince = performance.now();
      announce(`The queue at ${shown} is back.`);
    });
  }

  /** For how long it has been connected without a break. Zero during an outage. */
  get connectedMs(): number {
    return this.#readySince === undefined ? 0 : performance.now() - this.#readySince;
  }

  close(): void {
    this.redis.disconnect();
  }
}

/** The listener for errors stays, since without one ioredis would print every failed try to reconnect. */
function untilReady(redis: Redis): Promise<void> {
  return new Promise((resolve, reject) => {
    redis.on('error', reject);
    redis.once('ready', resolve);
    setTimeout(() => reject(new Error('it did not answer')), CONNECT_TIMEOUT_MS).unref();
  });
}

function unreachable({ shown }: QueueAddress, error: unknown): UsageError {
  // A server's own words are left out here, because some of them repeat the command with its password.
  if (/NOAUTH|WRONGPASS|\bAUTH\b/i.test(messageOf(error))) {
    return new UsageError(
      `The queue at ${shown} did not accept the password. Put the right one in ${PASSWORD_VARIABLE}.`,
    );
  }
  const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  return new UsageError(
    `Cannot reach the queue at ${shown}: ${cause}. Start Valkey or Redis there, or correct --queue.`,
  );
}
