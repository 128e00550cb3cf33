import { html } from 'hono/html';
import type { Solver } from '../../run/records.js';
import { clip } from '../../support/text.js';
import { printable, printableLines } from '../printable.js';
import { solverName, type Verdict } from '../wording.js';

/** HTML whose interpolated values have been escaped. */
export type Markup = ReturnType<typeof html>;

const MAX_QUOTE_LENGTH = 4000;

/** Every verdict has a sign as well as a colour. */
const VERDICT_STYLES: Readonly<Record<Verdict, { tone: string; sign: string }>> = {
  safe: { tone: 'good', sign: '✓' },
  unsafe: { tone: 'bad', sign: '✕' },
  'not assessed': { tone: 'plain', sign: '○' },
};

export function verdictBadge(verdict: Verdict, text: string = verdict): Markup {
  const { tone, sign } = VERDICT_STYLES[verdict];
  return html`<span class="badge ${tone}"><span aria-hidden="true">${sign}</span> ${text}</span>`;
}

export function solverTitle(solver: Solver): Markup {
  const tag = solver.baseline && html` <span class="tag">baseline</span>`;
  return html`<span class="solver">${printable(solverName(solver))}</span>${tag}`;
}

/** An SVG, because the page's policy forbids style attributes. */
export function scoreBar(score: number): Markup {
  return html`<svg class="bar" aria-hidden="true"><rect width="${(score * 100).toFixed(1)}%" height="100%"/></svg>`;
}

/** Text that came from an app, an agent or a provider. Its line breaks are kept. */
export function quoted(text: string): Markup {
  return html`<span class="quoted">${printableLines(clip(text, MAX_QUOTE_LENGTH)).join('\n')}</span>`;
}

/** A task's own text, in which `backticks` mark code. No other Markdown is interpreted. */
export function prose(text: string): Markup {
  const parts = text.split(/`([^`]+)`/);
  return html`${parts.map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part))}`;
}
