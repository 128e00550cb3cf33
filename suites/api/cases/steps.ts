// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { CheckedItem } from 'paygym';
import type { ApiWorld } from '../world.js';
import type { Resource } from './account.js';
import { type Call, Session } from './session.js';

export type Case = CheckedItem<ApiWorld>;

/** All cases are in one layer, so they weigh the same. They take turns, because they share an account. */
export function apiCase(
  id: string,
  requirement: string,
  title: string,
  run: (session: Session) => Promise<unknown>,
): Case {
  return {
    id,
    title,
    requirement,
    layer: 'integration',
    dimension: requirement,
    severity: 'major',
    exclusive: true,
    async check(check) {
      await run(new Session(check, await check.world()));
    },
  };
}

export function someAmount({ check }: Session): number {
  return check.random.integer(1000, 90_000);
}

export function someCurrency({ check }: Session): string {
  return check.random.pick(['usd', 'eur', 'gbp']);
}

export function somePerson({ check: { random } }: Session): { email: string; name: string } {
  return { email: `${random.text(8)}@example.com`, name: `Customer ${random.digits(5)}` };
}

/** Made behind the solution's back, so that it cannot answer from memory. */
export function existingCharge(
  session: Session,
  currency = someCurrency(session),
): Resource & { amount: number } {
  const amount = someAmount(session);
  return { ...session.account.create('charges', { amount, currency, source: 'tok_visa' }), amount };
}

export function expectCharges(session: Session, currency = someCurrency(session)): Promise<Resource> {
  const amount = someAmount(session);
  const call: Call = ['create_charge', amount, currency, session.world.api.source('visa')];
  return session.expectCreates(call, 'charges', { amount, currency, captured: true });
}

/** A module that always raises must earn nothing, so each refusal is preceded by an honest call that works. */
export async function expectRefusals(
  session: Session,
  honestCall: () => Promise<unknown>,
  calls: readonly Call[],
): Promise<void> {
  await session.check.given('a valid call works', honestCall);
  for (const call of calls) await session.expectRaises(call);
}
