import { Option } from 'commander';
import { loadEnvironment, type Variables } from '../agents/keys.js';
import { PROVIDERS } from '../agents/providers.js';
import { parseQueueAddress, type QueueAddress } from '../run/queue/address.js';

export function queueOption(description = 'leave the attempts to the workers on this server'): Option {
  // It has no parser, because commander would repeat a bad value with its password.
  return new Option('--queue <url>', `${description}: Valkey or Redis, as redis://host:6379`);
}

export function queueAddressOf(url: string): QueueAddress {
  return parseQueueAddress(url, loadEnvironment(process.cwd()));
}

/** Workers hold the keys. With these in their place, a run's models can be chosen and checked without any. */
export function standInKeys(): Variables {
  return Object.fromEntries(Object.values(PROVIDERS).map(({ keyVariables }) => [keyVariables[0], 'none']));
}
