// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';
import { API_VERSION } from './challenge.js';
import { CHALLENGE_ORIGIN } from './workspace.js';

export const BRIEF = `
Each key of \`submission.json\` is a challenge: a Stripe Checkout page, at

    ${CHALLENGE_ORIGIN}/checkout.html?challenge={key}

Open each in a browser, work out which Checkout Session parameters produced it, and write them under its key as you
would send them to \`POST /v1/checkout/sessions\`. The entry \`example\` is worked for you, and is not scored.

Some of a page shows only when it is used: open its lists, try its controls, and submit its form with something wrong
or missing. What you enter or choose is no part of the answer, and reloading starts afresh. Save your answers as
you go: the file is graded as it stands when you stop, or are stopped.`;

export const REQUIREMENT: Requirement = {
  id: 'same-page',
  text:
    "For each challenge, the API accepts your parameters, and they give the challenge's page: nothing that a buyer " +
    'can see or reach is missing, added, or in another order. Where a price of the catalogue gives an item, use that price.',
};

export function conventions(clockNote: string): string {
  return `
- **The API version** is \`${API_VERSION}\`. \`task-docs/parameters.md\` lists the parameters that a page can show.
- **The catalogue.** \`product_catalog.json\` has the merchant's prices and coupons. Describe an item that it lacks with
  \`price_data\`, and a shipping option with \`shipping_rate_data\`. Answers are graded in an account that holds the
  catalogue and nothing else.
- **What cannot be seen is ignored**, such as metadata, the keys of custom fields, the values behind a dropdown's labels,
  and a default that is spelled out. Leave out \`ui_mode\` and the URLs: every answer is shown embedded, as the challenges are.
- **Time.** ${clockNote} Dates are compared as they are displayed, in UTC.
- **A practice account** has the same catalogue, with the same ids. Its key and address are in \`practice.env\`. To see
  the page that a guess gives, paste the guess into ${CHALLENGE_ORIGIN}/preview.html, or create an embedded session
  and open \`${CHALLENGE_ORIGIN}/checkout.html?session={client_secret}\`.
- **Scoring.** A challenge is right or wrong as a whole, and each counts the same. One bad entry spoils only itself.`;
}
