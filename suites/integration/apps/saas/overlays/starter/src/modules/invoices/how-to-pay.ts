import { html } from 'hono/html';
import type { Markup } from '../../platform/layout.ts';
import { displayFen } from '../../platform/money.ts';
import type { Visitor } from '../roles/permissions.ts';
import { openInvoiceOf } from './invoices.ts';

export function howToPay({ team }: Visitor): Markup {
  const invoice = openInvoiceOf(team.id);
  const advice = invoice
    ? `Transfer ${displayFen(invoice.dueFen)} to Nightbell Ltd, quoting ${invoice.number}. We record it within two working days.`
    : 'Nothing is due.';
  return html`<section>
    <h2>How to pay</h2>
    <p>${advice}</p>
  </section>`;
}
