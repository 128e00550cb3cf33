import { html } from 'hono/html';
import { apiForm, field, type Markup, page, table } from '../../platform/layout.ts';
import { displayFen } from '../../platform/money.ts';
import { creditOf } from '../credit/credit.ts';
import { openInvoices } from '../invoices/invoices.ts';
import { entitlementOf } from '../periods/entitlement.ts';
import { allTeams, getTeam } from '../teams/teams.ts';
import { monthlyRevenue } from './revenue.ts';

export function consolePage(): Markup {
  const invoices = openInvoices().map(({ number, teamId, dueFen }) => [
    number,
    getTeam(teamId).name,
    displayFen(dueFen),
    apiForm(`POST /api/admin/invoices/${number}/transfer`, 'Mark paid', field('Bank reference', 'reference')),
  ]);
  const creditFields = html`${field('Fen', 'amountFen', 'number')}${field('Reason', 'reason')}`;
  const teams = allTeams().map(({ id, slug, name }) => [
    name,
    entitlementOf(id).paidThrough,
    displayFen(creditOf(id)),
    apiForm(`POST /api/admin/teams/${slug}/credit`, 'Grant credit', creditFields),
  ]);
  const revenue = monthlyRevenue().map(({ month, via, totalFen }) => [month, via, displayFen(totalFen)]);
  const content = html`<h2>Open invoices</h2>
    ${table(['Invoice', 'Team', 'Due', ''], invoices)}
    <h2>Teams</h2>
    ${table(['Team', 'Paid through', 'Credit', ''], teams)}
    <h2>Revenue</h2>
    ${table(['Month', 'Paid by', 'Total'], revenue)}${apiForm('POST /api/admin/jobs', 'Run the jobs now')}`;
  return page('Staff console', content);
}
