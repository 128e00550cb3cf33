export const STYLESHEET: string = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --inset: #f2f4f7; --line: #dde1e8;
  --text: #171c26; --muted: #596273; --accent: #2454cf; --neutral: #8992a3;
  --good: #116a3c; --good-fill: #e0f4e8;
  --bad: #b3231c; --bad-fill: #fdebe9;
  --caution: #805200; --caution-fill: #fff4d9;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1218; --card: #171b23; --inset: #1e232d; --line: #2f3644;
    --text: #e7eaf0; --muted: #9fa8b8; --accent: #8fb0ff; --neutral: #737d90;
    --good: #74d9a0; --good-fill: #15301f;
    --bad: #ff9c94; --bad-fill: #38191a;
    --caution: #f0c566; --caution-fill: #31270f;
  }
}

* { box-sizing: border-box; }
body {
  max-width: 72rem; margin: 0 auto; padding: 1.5rem;
  background: var(--page); color: var(--text);
  font: 0.9375rem/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
  overflow-wrap: anywhere;
}
h1, h2, h3, h4, h5, p, dl, dd { margin: 0; }
h1 { margin: 0.5rem 0 0.35rem; font-size: 1.7rem; line-height: 1.2; letter-spacing: -0.02em; }
h2 { margin: 1.75rem 0 0.75rem; font-size: 1.25rem; }
h3 { font-size: 1.1rem; }
h4, h5 { font-size: inherit; font-weight: 600; }
a { color: var(--accent); }
small { color: var(--muted); font-size: 0.8125rem; font-weight: 400; }
code { font: 0.9em ui-monospace, "SF Mono", Menlo, Consolas, monospace; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
footer { margin-top: 2rem; color: var(--muted); font-size: 0.8125rem; }

.brand { color: var(--muted); }
.brand b { color: var(--accent); font-size: 1.1rem; }
.lead { max-width: 50rem; margin-bottom: 1rem; color: var(--muted); }
.muted { color: var(--muted); font-weight: 400; }
.caution { color: var(--caution); font-weight: 600; }
.loss { color: var(--bad); font-weight: 650; }
.quoted { white-space: pre-wrap; }
.card { margin-bottom: 1rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.notice, .spotlight { margin-bottom: 1rem; padding: 0.6rem 0.9rem; border-left: 4px solid; border-radius: 6px; }
.notice { border-color: var(--caution); background: var(--caution-fill); }
.spotlight { border-color: var(--bad); background: var(--bad-fill); }
.badge, .tag { display: inline-block; padding: 0 0.5rem; border-radius: 1rem; white-space: nowrap; }
.badge { font-size: 0.8125rem; font-weight: 600; }
.badge.good { background: var(--good-fill); color: var(--good); }
.badge.bad { background: var(--bad-fill); color: var(--bad); }
.badge.plain { background: var(--inset); color: var(--muted); }
.tag { border: 1px dashed var(--neutral); color: var(--muted); font-size: 0.75rem; font-weight: 400; }

.overview { display: grid; grid-template-columns: minmax(0, 1fr) 17rem; gap: 0 1.75rem; }
.glossary { font-size: 0.8438rem; }
.glossary dl { display: grid; gap: 0.8rem; }
.glossary dt { font-weight: 650; }
.glossary dd { color: var(--muted); }

.scores .card { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
caption { padding: 0.7rem 1rem 0.2rem; text-align: left; }
th, td { padding: 0.3rem 0.5rem; text-align: left; vertical-align: baseline; }
tr > :first-child { width: 29%; padding-left: 1rem; }
.score-only thead th:first-child { width: 50%; }
tr > :last-child { padding-right: 1rem; }
td { overflow-wrap: normal; }
thead th { color: var(--muted); font-size: 0.8125rem; font-weight: 600; white-space: nowrap; }
tbody tr { border-top: 1px solid var(--line); }
tbody tr:first-child { background: var(--inset); }
th[scope="rowgroup"] { font-size: 0.8438rem; font-weight: 650; }
th[scope="row"] { font-weight: 500; }
th a { text-decoration: none; }
th a .solver { text-decoration: underline; }
th small { display: block; }
td small { white-space: nowrap; }
td .caution { display: block; }
.amount { text-align: right; }
.score { display: inline-block; min-width: 3.4rem; font-weight: 650; }
.bar { width: 3.5rem; height: 0.45rem; margin-right: 0.4rem; border-radius: 1rem; background: var(--line); }
.bar rect { fill: var(--accent); }
.baseline .bar rect { fill: var(--neutral); }

.accuracy { padding: 0.2rem 1.25rem; }
.accuracy[open] { padding-bottom: 1rem; }
.accuracy h3 { margin: 0.5rem 0 0.25rem; font-size: inherit; }
.accuracy dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr)); gap: 0 2rem; }
.accuracy dl > div { display: flex; justify-content: space-between; gap: 0.75rem; padding: 0.15rem 0; border-top: 1px solid var(--line); }
.accuracy dd { flex: none; font-variant-numeric: tabular-nums; }
.accuracy .bar { margin: 0 0 0 0.3rem; }

.attempt { padding: 1rem 1.25rem; scroll-margin-top: 1rem; }
.attempt > header { margin-bottom: 0.75rem; }
.attempt > :last-child { margin-bottom: 0; }
.attempt .tag { vertical-align: 0.12em; }
.figures { display: grid; grid-template-columns: 3fr 2fr 4fr; gap: 0.75rem 1.5rem; margin-bottom: 1rem; }
.figures dt { color: var(--muted); font-size: 0.8125rem; font-weight: 600; }
.figures small { display: block; }
.figures .badge { margin-top: 0.3rem; font-size: 1rem; }
.figure { font-size: 1.5rem; font-weight: 650; }
.figure.muted { font-size: 1rem; font-weight: 400; line-height: 2.25rem; }

summary { padding: 0.55rem 0; cursor: pointer; }
.attempt > details { border-top: 1px solid var(--line); }
.attempt > details[open] { padding-bottom: 0.75rem; }
.attempt > details > summary { font-weight: 650; }
.failed > summary { color: var(--bad); }
.no-evidence > summary { color: var(--caution); }
.passed > summary { color: var(--good); }
.requirement + .requirement { margin-top: 1.5rem; }
.requirement h4 { max-width: 54rem; font-weight: 500; }
.requirement h4 small { display: block; }
.failure, .cause { margin-top: 0.6rem; padding: 0.7rem 0.9rem; border: 1px solid var(--line); border-radius: 8px; }
.failure.critical { border-left: 4px solid var(--bad); }
.failure header { display: flex; justify-content: space-between; gap: 0.25rem 1.5rem; margin-bottom: 0.5rem; }
.cost { flex: none; max-width: 19rem; text-align: right; }
.cost small { display: block; }
.severity-critical { color: var(--text); font-weight: 650; }
.cause ul { margin: 0 0 0.5rem; padding-left: 1.2rem; }
.pass { margin-left: 1rem; }
.pass summary { padding: 0.25rem 0; }
.pass .fields { margin: 0.25rem 0 0.75rem 1rem; }

.fields { display: grid; grid-template-columns: 5.5rem minmax(0, 1fr); gap: 0.2rem 0.5rem; font-size: 0.875rem; }
.fields dt { color: var(--muted); }
.fields ol { margin: 0; padding: 0; list-style-position: inside; }
.fields li::marker { color: var(--muted); }
.fields li:only-child { list-style: none; }
.failure .happened { font-weight: 600; }
.record { align-items: baseline; padding-top: 0.75rem; border-top: 1px solid var(--line); }
.command {
  display: block; padding: 0.4rem 0.6rem; border-radius: 6px; background: var(--inset);
  white-space: pre-wrap; user-select: all;
}

@media (max-width: 60rem) {
  .overview { grid-template-columns: minmax(0, 1fr); }
}
@media (max-width: 40rem) {
  body { padding: 1rem 0.75rem; }
  h1 { font-size: 1.3rem; }
  .lead, .spotlight, table { font-size: 0.8438rem; }
  /* Four columns do not fit, so the solver takes a line of its own. */
  table, caption, thead, tbody, caption small, td small { display: block; }
  tr { display: grid; grid-template-columns: 5.25rem 1fr auto; gap: 0 0.4rem; }
  tr > :first-child { grid-column: 1 / -1; width: auto; }
  th, td, tr > :first-child, tr > :last-child { padding: 0; }
  tr, caption { padding: 0.4rem 0.75rem; }
  thead tr { grid-template-rows: 0 auto; }
  thead th:first-child { overflow: hidden; }
  table small, table .badge { font-size: 0.75rem; }
  .score-only tr { grid-template-columns: 1fr; }
  table .bar { display: none; }
  .accuracy { padding-inline: 0.85rem; }
  .accuracy summary small { display: block; }
  .attempt { padding: 0.85rem; }
  .figures { grid-template-columns: 1fr auto; }
  .figures > :last-child { grid-column: 1 / -1; }
  .failure header { flex-direction: column; }
  .cost { max-width: none; text-align: left; }
  .cost small { display: inline; }
  .fields { grid-template-columns: minmax(0, 1fr); gap: 0; }
  .fields dd + dt { margin-top: 0.35rem; }
}
`;
