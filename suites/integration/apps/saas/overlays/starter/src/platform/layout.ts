import { html } from 'hono/html';

export type Markup = ReturnType<typeof html>;
type Cell = Markup | string | number | null;

const TEAM_TABS = [
  ['', 'On call'],
  ['/calendar', 'Calendar'],
  ['/incidents', 'Incidents'],
  ['/people', 'People'],
  ['/pricing', 'Pricing'],
  ['/billing', 'Billing'],
  ['/audit', 'Audit log'],
];

export function page(title: string, content: Markup, tabs: Markup[] = []): Markup {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Nightbell</title>
        <link rel="stylesheet" href="/assets/nightbell.css" />
        <script type="module" src="/assets/forms.js"></script>
      </head>
      <body>
        <header><a class="brand" href="/">Nightbell</a><nav>${tabs}</nav></header>
        <main>
          <h1>${title}</h1>
          <p id="problem" role="alert" hidden></p>
          ${content}
        </main>
      </body>
    </html>`;
}

export function teamPage(team: { slug: string; name: string }, title: string, content: Markup): Markup {
  const tabs = TEAM_TABS.map(([path, label]) => html`<a href="/teams/${team.slug}${path}">${label}</a>`);
  return page(`${team.name}: ${title}`, content, tabs);
}

export function table(headings: readonly string[], rows: readonly Cell[][]): Markup {
  if (rows.length === 0) return html`<p class="quiet">Nothing yet.</p>`;
  return html`<table>
    <thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table>`;
}

/** A form that forms.js sends as JSON. `request` reads like `POST /api/teams`. */
export function apiForm(request: string, button: string, fields: Markup | '' = ''): Markup {
  return html`<form data-request="${request}">${fields}<button>${button}</button></form>`;
}

export function field(label: string, name: string, type = 'text', value: string | number = ''): Markup {
  return html`<label>${label}<input name="${name}" type="${type}" value="${value}" required /></label>`;
}

export function badge(text: string): Markup {
  return html`<span class="badge ${text}">${text}</span>`;
}
