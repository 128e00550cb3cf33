// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { html } from 'hono/html';
import { apiForm, badge, field, type Markup, teamPage } from '../../platform/layout.ts';
import { displayFen } from '../../platform/money.ts';
import { howToPay } from '../invoices/how-to-pay.ts';
import { may, type Visitor } from '../roles/permissions.ts';
import { FREE_SEATS, PLANS, type PlanId } from './plans.ts';
import { subscriptionOf } from './subscriptions.ts';

const ORDER: readonly PlanId[] = ['free', 'crew', 'fleet'];

export function pricingPage(visitor: Visitor): Markup {
  const content = html`<div class="cards">${ORDER.map((id) => planCard(visitor, id))}</div>
    <p class="quiet">Seats beyond the tenth cost 15% less. A change holds from your next unpaid month.
      If you pay by card, a dearer choice holds at once, and the difference is charged.</p>
    ${howToPay(visitor)}`;
  return teamPage(visitor.team, 'pricing', content);
}

function planCard({ team, role }: Visitor, id: PlanId): Markup {
  const plan = PLANS[id];
  const subscription = subscriptionOf(team.id);
  const api = `/api/teams/${team.slug}/subscription`;
  const fields = html`<input type="hidden" name="plan" value="${id}" />
    ${field('Seats', 'seats', 'number', subscription?.seats ?? FREE_SEATS)}`;
  const form =
    id === 'free'
      ? apiForm(`DELETE ${api}`, 'Choose Free')
      : apiForm(`PUT ${api}`, `Choose ${plan.name}`, fields);
  return html`<section>
    <h2>${plan.name} ${id === (subscription?.plan ?? 'free') ? badge('chosen') : ''}</h2>
    <p><strong class="price">${displayFen(plan.seatPriceFen)}</strong> a seat, each month</p>
    <ul>
      <li>Rotas: ${plan.rotas}</li>
      <li>Alerts a month: ${plan.alertsPerMonth}</li>
      <li>${plan.escalates ? 'Escalates unanswered incidents' : `Up to ${FREE_SEATS} people`}</li>
    </ul>
    ${may(role, 'pay') ? form : ''}
  </section>`;
}
