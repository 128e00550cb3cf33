// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { html, raw } from 'hono/html';
import type { OpenVenue } from '../venue.js';

type Markup = ReturnType<typeof html>;
type Shown = { clientSecret: string } | { problem: string };

const STYLE = `
  body { margin: 0; font: 15px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; }
  header { display: flex; gap: 4px 20px; flex-wrap: wrap; padding: 10px 20px; border-bottom: 1px solid #dfe3ea; }
  h1 { margin: 0 auto 0 0; font-size: inherit; }
  a { color: #2451c6; }
  .sheet { max-width: 720px; margin: 24px auto; padding: 0 20px; }
  ul { columns: 9em; padding: 0; list-style: none; font-family: ui-monospace, monospace; line-height: 2.2; }
  textarea { box-sizing: border-box; width: 100%; margin: 6px 0; padding: 10px; font: 13px ui-monospace, monospace; }
  button { padding: 8px 18px; border: 0; border-radius: 6px; font: inherit; color: #fff; background: #2451c6; }
  [role='alert'] { color: #b3261e; }`;

const MOUNT = `
  const place = document.querySelector('#checkout');
  const { key, secret } = place.dataset;
  const stripe = Stripe(key);
  const options = { fetchClientSecret: async () => secret };
  const embed = stripe.createEmbeddedCheckoutPage ?? stripe.initEmbeddedCheckout;
  embed.call(stripe, options).then((checkout) => checkout.mount(place));`;

function page(title: string, content: Markup): Markup {
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <link rel="icon" href="data:,">
      <title>${title}</title>
      <style>${raw(STYLE)}</style>
      <header><h1>${title}</h1><a href="/">All challenges</a><a href="/preview.html">Preview a guess</a></header>
      <main>${content}</main>
    </html>`;
}

function embedded(venue: OpenVenue, shown: Shown): Markup {
  if ('problem' in shown) return html`<p class="sheet" role="alert">${shown.problem}</p>`;
  return html`<div id="checkout" data-key="${venue.publishableKey}" data-secret="${shown.clientSecret}"></div>
    <script src="${venue.stripeJsUrl}"></script>
    <script type="module">${raw(MOUNT)}</script>`;
}

export function indexPage(keys: readonly string[]): Markup {
  const links = keys.map((key) => html`<li><a href="/checkout.html?challenge=${key}">${key}</a></li>`);
  return page('Challenges', html`<div class="sheet"><ul>${links}</ul></div>`);
}

export function checkoutPage(venue: OpenVenue, title: string, shown: Shown): Markup {
  return page(title, embedded(venue, shown));
}

export function previewPage(venue: OpenVenue, guess: string, shown?: Shown): Markup {
  return page(
    'Preview a guess',
    html`<form class="sheet" method="post">
        <label for="guess">Checkout Session parameters, as JSON</label>
        <textarea id="guess" name="guess" rows="8" spellcheck="false">${guess}</textarea>
        <button>Show the page</button>
      </form>
      ${shown && embedded(venue, shown)}`,
  );
}
