import type { Simulation } from '../simulation.js';
import type { BillPeriod } from './period.js';

/** One movement of money. A refund's amounts are negative. */
export interface BillRow {
  kind: 'payment' | 'refund';
  tradeNo: string;
  outTradeNo: string;
  /** Empty for a payment. */
  outRequestNo: string;
  title: string;
  createdAt: number;
  completedAt: number;
  amountMinor: number;
  discountMinor: number;
}

/** From the ledger, so that a bill cannot disagree with what really moved. */
export function billRows({ core, trades }: Simulation, period: BillPeriod): BillRow[] {
  const rows: BillRow[] = [];
  for (const { kind, subject, reference, amountMinor, at } of core.ledger.entries()) {
    if (at < period.startsAt || at >= period.endsAt) continue;
    // An agent's payment has no trade.
    const trade = kind === 'payment' ? trades.byTradeNo(reference) : trades.byOutTradeNo(subject);
    const shared = {
      tradeNo: trade?.tradeNo ?? reference,
      outTradeNo: subject,
      title: trade?.subject ?? '',
      createdAt: trade?.createdAt ?? at,
      completedAt: at,
    };
    if (kind === 'payment') {
      rows.push({ ...shared, kind, outRequestNo: '', amountMinor, discountMinor: trade?.discountMinor ?? 0 });
    } else if (kind === 'refund') {
      rows.push({ ...shared, kind, outRequestNo: reference, amountMinor: -amountMinor, discountMinor: 0 });
    }
  }
  return rows;
}
