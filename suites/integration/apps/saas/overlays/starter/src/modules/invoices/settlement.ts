import { now } from '../../platform/clock.ts';
import { atomically, execute } from '../../platform/db.ts';
import { audit } from '../audit/log.ts';
import { forgetEntitlement } from '../periods/entitlement.ts';
import { addPeriod } from '../periods/periods.ts';
import type { Invoice } from './invoices.ts';

export interface Payment {
  via: string;
  reference: string;
  actorId: number | null;
}

/** Marks an open invoice paid, and gives the team the period that it buys. */
export function settleInvoice(invoice: Invoice, { via, reference, actorId }: Payment): void {
  atomically(() => {
    execute(
      "UPDATE invoices SET state = 'paid', paid_via = ?, paid_reference = ?, paid_at = ? WHERE id = ?",
      via,
      reference,
      now(),
      invoice.id,
    );
    addPeriod(invoice);
    audit(invoice.teamId, actorId, 'invoice.paid', `${invoice.number} by ${via}`);
  });
  forgetEntitlement(invoice.teamId);
}
