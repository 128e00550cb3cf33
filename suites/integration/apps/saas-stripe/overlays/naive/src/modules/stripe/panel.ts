// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { html } from 'hono/html';
import { apiForm, type Markup } from '../../platform/layout.ts';
import type { Visitor } from '../roles/permissions.ts';
import { standingOf } from './service.ts';

export function cardPanel({ team }: Visitor): Markup {
  const { status } = standingOf(team.id);
  const button = apiForm(`POST /api/teams/${team.slug}/checkout`, 'Pay by card');
  return html`<div data-stripe-status="${status}">
    ${status === 'active' ? html`<p>Your card is charged each month.</p>` : button}
  </div>`;
}
