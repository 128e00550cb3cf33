import { html } from 'hono/html';
import { today } from '../../platform/clock.ts';
import { type Day, dayOfMonth, weekdayOf } from '../../platform/days.ts';
import { apiForm, type Markup, table, teamPage } from '../../platform/layout.ts';
import type { Visitor } from '../roles/permissions.ts';
import { feedOf, feedUrl } from './feeds.ts';
import { type Month, monthAfter, monthTitle } from './months.ts';
import { daysIn, type Stint, stintsOf } from './stints.ts';
import { workloads } from './workload.ts';

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

export function calendarPage(visitor: Visitor, month: Month): Markup {
  const stints = stintsOf(visitor.team.id, month);
  const rows = workloads(stints).map(({ name, days, weekendDays, coveredDays }) => [
    name,
    days,
    weekendDays,
    coveredDays,
  ]);
  const content = html`<section>
      <h2>${monthTitle(month)}</h2>
      <p>
        <a href="?month=${monthAfter(month, -1)}">Earlier</a> · <a href="?month=${monthAfter(month, 1)}">Later</a>
      </p>
      ${grid(month, stints, visitor.user.id)}
    </section>
    <section>
      <h2>Who carries the month</h2>
      ${table(['Person', 'Days on call', 'At weekends', 'As cover'], rows)}
    </section>
    ${feedPanel(visitor)}`;
  return teamPage(visitor.team, 'calendar', content);
}

function grid(month: Month, stints: readonly Stint[], userId: number): Markup {
  const headings = WEEKDAYS.map((name) => html`<span class="quiet">${name}</span>`);
  const blanks = Array.from({ length: weekdayOf(month.firstDay) }, () => html`<span></span>`);
  const cells = daysIn(month).map((day) => cell(day, stints, userId));
  return html`<div class="month">${headings}${blanks}${cells}</div>`;
}

function cell(day: Day, stints: readonly Stint[], userId: number): Markup {
  const entries = stints
    .filter(({ firstDay, lastDay }) => firstDay <= day && day <= lastDay)
    .sort((first, second) => first.rotaName.localeCompare(second.rotaName))
    .map(
      ({ rotaName, person }) =>
        html`<p class="${person.id === userId ? 'mine' : ''}">${rotaName}: ${person.name}</p>`,
    );
  return html`<div class="${day === today() ? 'today' : ''}"><b>${dayOfMonth(day)}</b>${entries}</div>`;
}

function feedPanel({ team, user }: Visitor): Markup {
  const api = `/api/teams/${team.slug}/calendar/feed`;
  const feed = feedOf(team.id, user.id);
  const scopes = html`<label>Shifts
    <select name="scope"><option value="mine">Mine</option><option value="everyone">Everyone's</option></select>
  </label>`;
  const advice = feed
    ? html`Subscribe to <code>${feedUrl(feed)}</code>. Anyone who has this address can read it.`
    : 'Get an address that your calendar app can subscribe to.';
  return html`<section>
    <h2>In your own calendar</h2>
    <p class="quiet">${advice}</p>
    ${apiForm(`PUT ${api}`, feed ? 'Replace the address' : 'Create an address', scopes)}
    ${feed ? apiForm(`DELETE ${api}`, 'Turn it off') : ''}
  </section>`;
}
