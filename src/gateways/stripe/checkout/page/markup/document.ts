// The whole page, in each state of a session.
import { html, raw } from 'hono/html';
import type { CheckoutView } from '../../view.js';
import type { Visit } from '../../visit.js';
import { PAGE_SCRIPT } from '../browser/page-script.js';
import type { Copy } from '../copy/copy.js';
import { COPY } from '../wording.js';
import type { Markup } from './fields.js';
import { formMarkup } from './form.js';
import { STYLE } from './style.js';
import { summaryMarkup } from './summary.js';

export function wholePage(visit: Visit): Markup {
  const view = visit.view();
  return shell(COPY[view.language], view.merchant, visit.isEmbedded, pageContent(visit, view));
}

export function missingPage(): Markup {
  const content = html`<main class="ending">
    <h1>There is no such checkout</h1>
    <p class="plan">The link or client secret is wrong, or the simulator has been restarted.</p>
  </main>`;
  return shell(COPY.en, 'Checkout', false, content);
}

/** The part that is redrawn after each action. */
export function pageContent(visit: Visit, view: CheckoutView = visit.view()): Markup {
  const copy = COPY[view.language];
  if (visit.status === 'complete') return ending(copy, view, 'complete', visit.redirectUrl);
  if (visit.status === 'expired') return ending(copy, view, 'expired', visit.cancelUrl);
  const back = view.hasBackLink && html`<a class="back" href="${visit.cancelUrl}">${copy.back}</a>`;
  return html`<main id="open">
    <div class="order">
      <div class="column">
        <header>${merchantName(view)}${back}</header>
        ${summaryMarkup(copy, view.summary)}
      </div>
    </div>
    <div class="entry"><div class="column">${formMarkup(copy, view)}</div></div>
  </main>`;
}

function merchantName({ merchant }: CheckoutView): Markup {
  const [initial] = merchant;
  return html`<p class="merchant"><span aria-hidden="true">${initial}</span><b>${merchant}</b></p>`;
}

function ending(copy: Copy, view: CheckoutView, state: 'complete' | 'expired', url: string | null): Markup {
  const { title, text } = copy.endings[state];
  return html`<main class="ending" id="${state}">
    ${merchantName(view)}
    <h1>${title}</h1>
    <p class="plan" role="status">${text}</p>
    ${url && html`<a class="primary" href="${url}" target="_top">${copy.endings.onward}</a>`}
  </main>`;
}

function shell(copy: Copy, title: string, isEmbedded: boolean, content: Markup): Markup {
  return html`<!doctype html>
<html lang="${copy.tag}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    <link rel="icon" href="data:,">
    <style>${raw(STYLE)}</style>
  </head>
  <body class="${isEmbedded ? 'framed' : 'whole'}" data-offline="${copy.problems.offline}">
    <p class="ribbon">${copy.simulator}</p>
    <div id="content">${content}</div>
    <script>${raw(PAGE_SCRIPT)}</script>
  </body>
</html>`;
}
