import { html } from 'hono/html';
import { badge, type Markup, table, teamPage } from '../../platform/layout.ts';
import { displayFen } from '../../platform/money.ts';
import { creditOf } from '../credit/credit.ts';
import { entitlementOf } from '../periods/entitlement.ts';
import type { Visitor } from '../roles/permissions.ts';
import { PLANS } from '../subscriptions/plans.ts';
import { usageOf } from '../usage/limits.ts';
import { howToPay } from './how-to-pay.ts';
import { invoicesOf } from './invoices.ts';

export function billingPage(visitor: Visitor): Markup {
  const { team } = visitor;
  const { plan, paidThrough } = entitlementOf(team.id);
  const usage = Object.entries(usageOf(team.id)).map(
    ([name, { used, allowed }]) => html`<li>${used} of ${allowed} ${name}</li>`,
  );
  const rows = invoicesOf(team.id).map((invoice) => [
    invoice.number,
    invoice.issuedOn,
    `${PLANS[invoice.plan].name} × ${invoice.seats}`,
    displayFen(-invoice.creditFen || 0),
    displayFen(invoice.dueFen),
    badge(invoice.state),
  ]);
  const content = html`<div class="cards">
      <section data-paid-through="${paidThrough ?? ''}">
        <h2>${PLANS[plan].name} plan</h2>
        <p>${paidThrough ? `Paid through ${paidThrough}.` : 'Nothing paid so far.'}</p>
        <p>Credit: ${displayFen(creditOf(team.id))}</p>
      </section>
      <section><h2>Usage</h2><ul>${usage}</ul></section>
    </div>
    ${howToPay(visitor)}${table(['Invoice', 'Issued', 'For', 'Credit', 'Due', 'State'], rows)}`;
  return teamPage(team, 'billing', content);
}
