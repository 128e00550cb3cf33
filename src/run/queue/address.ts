import type { Variables } from '../../agents/keys.js';
import { UsageError } from '../../support/errors.js';

export const PASSWORD_VARIABLE = 'PAYGYM_QUEUE_PASSWORD';

export interface QueueAddress {
  /** The URL without its password: the only form that may be printed. */
  shown: string;
  host: string;
  port: number;
  database: number;
  usesTls: boolean;
  username: string | undefined;
  password: string | undefined;
}

const DEFAULT_PORT = 6379;

/** The messages never repeat the URL, because a malformed one may hold a password. */
export function parseQueueAddress(text: string, env: Variables): QueueAddress {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  const isRedis = url?.protocol === 'redis:' || url?.protocol === 'rediss:';
  if (!url || !isRedis || !url.hostname || url.search || url.hash || !/^\/?\d*$/.test(url.pathname)) {
    throw new UsageError(
      '--queue must be a URL such as redis://host:6379, or rediss://host:6379/0 for TLS. ' +
        `Put a password with special characters in ${PASSWORD_VARIABLE}.`,
    );
  }
  const password = decode(url.password) || env[PASSWORD_VARIABLE]?.trim() || undefined;
  url.password = '';
  return {
    shown: url.href,
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: url.port ? Number(url.port) : DEFAULT_PORT,
    database: Number(url.pathname.slice(1)),
    usesTls: url.protocol === 'rediss:',
    username: decode(url.username) || undefined,
    password,
  };
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    // A percent sign that begins no escape is meant as itself.
    return part;
  }
}
