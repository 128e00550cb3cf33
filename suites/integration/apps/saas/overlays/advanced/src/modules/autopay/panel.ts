// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { html } from 'hono/html';
import { apiForm, type Markup } from '../../platform/layout.ts';
import { displayFen } from '../../platform/money.ts';
import { may, type Visitor } from '../roles/permissions.ts';
import { subscriptionOf } from '../subscriptions/subscriptions.ts';
import { agreementOf } from './agreements.ts';

export function autopayPanel({ team, role }: Visitor): Markup {
  const agreement = agreementOf(team.id);
  const status = agreement?.status ?? 'none';
  const wording = {
    none: 'Alipay can pay each invoice for you.',
    pending: 'Waiting for the agreement to be signed in Alipay.',
    active: `Alipay pays each invoice of up to ${displayFen(agreement?.limitFen ?? 0)}. A larger one needs a transfer or a new agreement.`,
    ended: 'The agreement with Alipay has ended.',
  };
  const api = `/api/teams/${team.slug}`;
  const canSign = may(role, 'pay') && status !== 'active' && subscriptionOf(team.id);
  return html`<div data-agreement-status="${status}">
    <p>${wording[status]}</p>
    ${canSign ? apiForm(`POST ${api}/agreement`, 'Pay automatically with Alipay') : ''}
    ${may(role, 'pay') && status === 'active' ? apiForm(`DELETE ${api}/agreement`, 'Stop automatic payment') : ''}
    ${agreement ? apiForm(`POST ${api}/billing/refresh`, 'Refresh') : ''}
  </div>`;
}
