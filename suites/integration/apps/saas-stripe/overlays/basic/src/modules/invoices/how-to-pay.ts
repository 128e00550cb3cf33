// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { html } from 'hono/html';
import type { Markup } from '../../platform/layout.ts';
import { displayFen } from '../../platform/money.ts';
import type { Visitor } from '../roles/permissions.ts';
import { cardPanel } from '../stripe/panel.ts';
import { openInvoiceOf } from './invoices.ts';

export function howToPay(visitor: Visitor): Markup {
  const invoice = openInvoiceOf(visitor.team.id);
  const advice = invoice
    ? `Transfer ${displayFen(invoice.dueFen)} to Nightbell Ltd, quoting ${invoice.number}. We record it within two working days.`
    : 'Nothing is due.';
  return html`<section>
    <h2>How to pay</h2>
    <p>${advice}</p>
    ${cardPanel(visitor)}
  </section>`;
}
