import { expect } from 'vitest';
import { startReceiver, startWorld } from './world.js';

/** Runs a conformance program with these arguments and variables. It gives the output, or rejects. */
export type RunProgram = (args: string[], env: Record<string, string>) => Promise<string>;

/**
 * Each language's program plays the same story with `pay`, and checks one webhook with `verify`.
 * The ledger shows that the story was really played.
 */
export async function expectConformance(run: RunProgram): Promise<void> {
  const { gateway } = await startWorld();
  const receiver = await startReceiver();
  const env = { ...gateway.env, WEBHOOK_URL: receiver.url };
  const secret = (await run(['pay'], env)).trim();

  const moved = gateway.ledger.entries().map(({ kind, amountMinor }) => `${kind} ${amountMinor}`);
  expect(moved).toEqual(['payment 3000', 'refund 700', 'refund 2300', 'payment 1500']);
  await gateway.outbox.idle();
  expect(receiver.deliveries).toHaveLength(1);
  const { body = '', signature = '' } = receiver.deliveries[0] ?? {};
  expect((await run(['verify', body, signature, secret], env)).trim()).toBe('1500');
}
