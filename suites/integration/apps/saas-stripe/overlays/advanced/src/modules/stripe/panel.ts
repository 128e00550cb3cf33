// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { html } from 'hono/html';
import { apiForm, type Markup } from '../../platform/layout.ts';
import { may, type Visitor } from '../roles/permissions.ts';
import { subscriptionOf } from '../subscriptions/subscriptions.ts';
import { whyNoCheckout } from './checkout.ts';
import { standingOf } from './mirror.ts';

export function cardPanel({ team, role }: Visitor): Markup {
  const { status, renewsOn } = standingOf(team.id);
  const wording: Record<string, string> = {
    none: 'Stripe can charge your card each month.',
    active: renewsOn ? `Your card is next charged on ${renewsOn}.` : 'Your card will not be charged again.',
    canceled: 'Card payments have ended.',
  };
  const canStart = may(role, 'pay') && subscriptionOf(team.id) && !whyNoCheckout(team.id);
  return html`<div data-stripe-status="${status}">
    <p>${wording[status] ?? 'Your card could not be charged.'}</p>
    ${canStart ? apiForm(`POST /api/teams/${team.slug}/checkout`, 'Pay by card') : ''}
  </div>`;
}
