// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What every app's driver does over HTTP.

import type { AppClient } from 'paygym';
import { CheckFailure, describeReply, isSuccess, jsonIn, type Reply } from 'paygym';
import type { z } from 'zod';

/** For what the starter could already do. `action` reads like "placing an order". */
export function expectSuccess(action: string, reply: Reply): Reply {
  if (isSuccess(reply)) return reply;
  throw new CheckFailure({
    expected: `${action} to work as before`,
    happened: `the app answered ${describeReply(reply)}`,
  });
}

/** The JSON of a successful reply. `what` reads like "the order". */
export function expectJson<T>(action: string, reply: Reply, what: string, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(jsonIn(expectSuccess(action, reply)));
  if (parsed.success) return parsed.data;
  throw new CheckFailure({
    expected: `${action} to return ${what} as before`,
    happened: `the app answered ${describeReply(reply)}`,
  });
}

/** Starts a new session, and returns the value of its Cookie header. */
export async function logInForCookies(
  client: AppClient,
  path: string,
  credentials: unknown,
): Promise<string> {
  return expectSuccess('logging in', await client.request('POST', path, { json: credentials })).cookies;
}

/** An amount under each name that a careless route might read it from. */
export function amountClaims(amountMinor: number): Record<string, string | number> {
  const yuan = (amountMinor / 100).toFixed(2);
  return {
    amount: yuan,
    total: yuan,
    totalAmount: yuan,
    total_amount: yuan,
    amountFen: amountMinor,
    totalFen: amountMinor,
  };
}
