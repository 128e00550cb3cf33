// A check's page. It has the run report's styles, and no script.
import { html, raw } from 'hono/html';
import type { CheckFinding, CheckProblem, CheckReport } from '../../contract/app-check.js';
import type { TimelineEvent } from '../../contract/grade.js';
import { printableLines } from '../../support/printable.js';
import { plural } from '../../support/text.js';
import { readBuilt } from '../html/shell.js';
import { laneSpan, lanesOf } from '../lanes.js';
import { formatAmount } from '../money.js';
import { describeVerdict, notRunByReason } from './wording.js';

type Html = ReturnType<typeof html>;

/** The timeline places its arrows with style attributes. */
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const TONES = { unsafe: 'bad', 'not-checked': 'bad', incomplete: 'caution', safe: 'good' } as const;

export async function renderCheckHtml(report: CheckReport): Promise<string> {
  const { provider, seed, verdict, problem, findings, passed, notRun } = report;
  const unsafe = findings.filter(({ level }) => level === 'unsafe');
  const advice = findings.filter(({ level }) => level === 'advice');
  const reasons = notRunByReason(report).map(
    ({ reason, ids }) =>
      html`<div class="cause"><p>${quoted(reason)}</p><small>${ids.join(' · ')}</small></div>`,
  );
  const passes = passed.map(({ id, title }) => html`<p class="item">${title} <small>${id}</small></p>`);
  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>paygym check</title>
<link rel="icon" href="data:,">
<style>${raw(await readBuilt('style.css'))}</style>
</head>
<body>
<main>
<h1>paygym check <span class="muted">on</span> ${provider}</h1>
<p class="lead"><span class="badge ${TONES[verdict]}">${describeVerdict(report)}</span> seed ${seed}</p>
${problem && problemCard(problem)}
${group('failed', `${plural(unsafe.length, 'scenario')} failed`, unsafe.map(findingCard))}
${group('no-evidence', `${plural(advice.length, 'scenario')} gave advice`, advice.map(findingCard))}
${group('no-evidence', `${plural(notRun.length, 'scenario')} did not run`, reasons)}
${group('passed', `${plural(passed.length, 'scenario')} passed`, passes)}
</main>
</body>
</html>
`;
  return page.toString();
}

function group(kind: string, heading: string, content: readonly Html[]): Html | undefined {
  if (content.length === 0) return undefined;
  return html`<details class="card group ${kind}" open><summary><h2>${heading}</h2></summary>${content}</details>`;
}

function quoted(text: string): Html {
  return html`<span class="quoted">${printableLines(text).join('\n')}</span>`;
}

function fields(texts: Readonly<Record<string, string>>): Html {
  const rows = Object.entries(texts)
    .filter(([, text]) => text !== '')
    .map(
      ([name, text]) =>
        html`<div><dt>${name}</dt><dd class="${name.toLowerCase()}">${quoted(text)}</dd></div>`,
    );
  return html`<dl class="fields">${rows}</dl>`;
}

function problemCard({ step, cause, fix, output }: CheckProblem): Html {
  return html`<section class="card"><h2>${step} failed</h2>${fields({ Cause: cause, Fix: fix, Output: output })}</section>`;
}

function findingCard(finding: CheckFinding, index: number): Html {
  const { id, title, level, expected, happened, cost, loss, fix, replay, timeline } = finding;
  return html`<article class="failure ${level === 'unsafe' ? 'critical' : ''}">
<header>
<div><h4>${title}</h4><small>${id}</small></div>
${loss && html`<p class="cost"><b class="loss">${formatAmount(loss)}</b> <small>${loss.label}</small></p>`}
</header>
${fields({ Expected: expected, Happened: happened, Costs: cost, Fix: fix })}
<p class="reproduce"><b>Replay</b> <code>${quoted(replay)}</code></p>
<details class="exhibit" ${index === 0 ? 'open' : ''}><summary>Timeline, ${plural(timeline.length, 'event')}</summary>${diagram(timeline)}</details>
</article>`;
}

function diagram(events: readonly TimelineEvent[]): Html {
  const parties = lanesOf(events);
  const startMs = events[0]?.atMs ?? 0;
  const messages = events.map(({ atMs, from, to, text }) => {
    const { span, direction } = laneSpan(parties.indexOf(from), parties.indexOf(to));
    return html`<li><small>${((atMs - startMs) / 1000).toFixed(2)} s</small>
<div class="message ${direction}" style="--span: ${span}"><b class="route">${from === to ? from : `${from} → ${to}`} </b>${quoted(text)}</div></li>`;
  });
  return html`<div class="timeline" style="--lanes: ${parties.length}">
<div class="parties" aria-hidden="true">${parties.map((party) => html`<b>${party}</b>`)}</div>
<ol aria-label="Timeline">${messages}</ol>
</div>`;
}
