import { randomBytes, scryptSync, timingSafeEqual } from 'node:crypto';

const COST = 1024;

function derive(password: string, salt: string, cost: number): Buffer {
  return scryptSync(password, salt, 32, { cost });
}

/** The cost is stored with the hash, so that it can be raised. */
export function hashPassword(password: string): string {
  const salt = randomBytes(16).toString('hex');
  return [COST, salt, derive(password, salt, COST).toString('hex')].join('$');
}

export function matchesPassword(password: string, stored: string): boolean {
  const [cost, salt = '', hash = ''] = stored.split('$');
  return timingSafeEqual(derive(password, salt, Number(cost)), Buffer.from(hash, 'hex'));
}
