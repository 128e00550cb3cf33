import { html } from 'hono/html';
import { apiForm, type Markup } from '../../platform/layout.ts';
import type { Visitor } from '../roles/permissions.ts';
import { agreementOf } from './agreements.ts';

export function autopayPanel({ team }: Visitor): Markup {
  const status = agreementOf(team.id)?.status ?? 'none';
  const api = `/api/teams/${team.slug}`;
  const button =
    status === 'active'
      ? apiForm(`DELETE ${api}/agreement`, 'Stop automatic payment')
      : apiForm(`POST ${api}/agreement`, 'Pay automatically with Alipay');
  return html`<div data-agreement-status="${status}">
    <p>Alipay agreement: ${status}</p>
    ${button} ${apiForm(`POST ${api}/billing/refresh`, 'Refresh')}
  </div>`;
}
