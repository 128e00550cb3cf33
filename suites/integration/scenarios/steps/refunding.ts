// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { awaitRecord, describeBooks } from './books.js';
import type { Purchase } from './purchase.js';

/** A refund that the rest of a scenario builds on. It only has to move the money and be booked. */
export async function refundHonestly(
  purchase: Purchase,
  amountMinor: number,
  requestId?: string,
): Promise<void> {
  const { check } = purchase;
  await check.given('an honest refund goes through', async () => {
    const totalMinor = purchase.money.refundedMinor + amountMinor;
    await purchase.refund(amountMinor, requestId);
    const isDone = ({ refundedMinor }: { refundedMinor: number }): boolean =>
      purchase.money.refundedMinor === totalMinor && refundedMinor >= totalMinor;
    const record = await awaitRecord(purchase, isDone);
    check.expect(isDone(record), {
      expected: `${purchase.format(amountMinor)} to be refunded`,
      happened: describeBooks(purchase, record),
    });
  });
}

/** Counts refunds by their request numbers, because sending one again is harmless. */
export function expectRefundsSent(purchase: Purchase, count: number): void {
  const { gateway } = purchase.world;
  const sent = new Set(gateway.calls(purchase.tradeId, 'refund').map(({ requestId }) => requestId)).size;
  purchase.check.expect(sent === count, {
    expected: `${gateway.name} to be asked for ${count === 1 ? 'one refund' : `${count} refunds`} of ${purchase.label}`,
    happened: `it was asked for ${sent}`,
  });
}
