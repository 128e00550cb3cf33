import { html } from 'hono/html';
import { apiForm, field, type Markup, table, teamPage } from '../../platform/layout.ts';
import { membersOf } from '../roles/memberships.ts';
import { may, type Visitor } from '../roles/permissions.ts';
import type { Team } from '../teams/teams.ts';
import { type Rota, rotasOf } from './rotas.ts';
import { comingShifts } from './schedule.ts';

export function onCallPage({ team, role }: Visitor): Markup {
  const rotas = rotasOf(team.id).map((rota) => week(team, rota));
  return teamPage(team, 'on call', html`${rotas}${may(role, 'manage') ? newRotaForm(team) : ''}`);
}

function week(team: Team, rota: Rota): Markup {
  const shifts = comingShifts(rota, 7);
  const days = shifts.map(({ day }) => day.slice(5));
  const names = shifts.map(
    ({ person, isCover }) => `${person?.name ?? 'Nobody'}${isCover ? ' (cover)' : ''}`,
  );
  return html`<section>
    <h2>${rota.name}</h2>
    ${table(days, [names])}
    <p class="quiet">Send alerts to <code>POST /api/alerts/${rota.alertKey}</code></p>
    ${apiForm(`POST /api/teams/${team.slug}/rotas/${rota.id}/covers`, 'Cover this day', field('Day', 'day', 'date'))}
  </section>`;
}

function newRotaForm(team: Team): Markup {
  const people = membersOf(team.id).map(
    ({ userId, name }) =>
      html`<label>${name}<input type="checkbox" name="userIds" value="${userId}" /></label>`,
  );
  const fields = html`${field('Name', 'name')}${field('Days per shift', 'shiftDays', 'number', 7)}${people}`;
  return html`<section>
    <h2>New rota</h2>
    ${apiForm(`POST /api/teams/${team.slug}/rotas`, 'Create rota', fields)}
  </section>`;
}
