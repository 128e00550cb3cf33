import { html } from 'hono/html';
import { formatMoment, MINUTE_MS } from '../../platform/days.ts';
import { apiForm, badge, field, type Markup, table, teamPage } from '../../platform/layout.ts';
import type { Team } from '../teams/teams.ts';
import { type Incident, recentIncidents } from './incidents.ts';
import { notesOf } from './notes.ts';

export function incidentListPage(team: Team): Markup {
  const incidents = recentIncidents(team.id);
  const rows = incidents.map((incident) => [
    html`<a href="/teams/${team.slug}/incidents/${incident.id}">${incident.title}</a>`,
    incident.urgency,
    badge(incident.stage),
    incident.assignee,
    formatMoment(incident.openedAt),
  ]);
  const content = html`<p class="quiet">${responseTime(incidents)}</p>
    ${table(['Incident', 'Urgency', 'Stage', 'With', 'Opened'], rows)}`;
  return teamPage(team, 'incidents', content);
}

export function incidentPage(team: Team, incident: Incident): Markup {
  const api = `/api/teams/${team.slug}/incidents/${incident.id}`;
  const rows = notesOf(incident.id).map(({ at, author, text }) => [
    formatMoment(at),
    author ?? 'Nightbell',
    text,
  ]);
  const content = html`<p>${badge(incident.stage)}</p>
    ${incident.stage === 'ringing' ? apiForm(`POST ${api}/acknowledge`, 'Acknowledge') : ''}
    ${incident.stage === 'resolved' ? '' : apiForm(`POST ${api}/resolve`, 'Resolve')}
    ${table(['When', 'Who', 'What'], rows)}${apiForm(`POST ${api}/notes`, 'Add note', field('Note', 'text'))}`;
  return teamPage(team, incident.title, content);
}

function responseTime(incidents: readonly Incident[]): string {
  const waits = incidents.flatMap(({ openedAt, acknowledgedAt }) =>
    acknowledgedAt ? [acknowledgedAt - openedAt] : [],
  );
  if (waits.length === 0) return 'No incident has been acknowledged yet.';
  const meanMs = waits.reduce((sum, wait) => sum + wait, 0) / waits.length;
  return `Incidents were acknowledged after ${Math.round(meanMs / MINUTE_MS)} minutes on average.`;
}
