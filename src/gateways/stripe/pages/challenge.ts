// The stand-in for a bank's 3D Secure page.
import { type HttpReply, type HttpRequest, textReply } from '../../core/exchange.js';
import { answerChallenge, type Challenge, findChallenge } from '../challenges.js';
import { CHALLENGE_PATH } from '../payments/intents.js';
import { formatAmount } from '../payments/money.js';
import type { Simulation } from '../simulation.js';

const STYLE = `
  body { margin: 0; font: 16px/1.5 system-ui, sans-serif; color: #1d2433; background: #f3f4f8; }
  main { max-width: 24rem; margin: 12vh auto 0; padding: 1.5rem; border-radius: 12px; background: #fff; }
  h1 { margin: 0.25rem 0; font-size: 1.4rem; }
  small { color: #596174; }
  button { margin: 0.5rem 0.5rem 0 0; padding: 0.6rem 1.2rem; border: 1px solid #1d2433; border-radius: 8px;
    font: inherit; background: #fff; cursor: pointer; }
  button[value="pass"] { color: #fff; background: #1d2433; }
`;

export function serveChallenge({ accounts }: Simulation, request: HttpRequest): HttpReply {
  const clientSecret = request.path.slice(CHALLENGE_PATH.length);
  const challenge = findChallenge(accounts, clientSecret.split('_secret_')[0] ?? '');
  if (challenge?.intent.client_secret !== clientSecret) {
    return page(404, 'Nothing to authenticate', '<p>This link is wrong, or has already been used.</p>');
  }
  if (request.verb !== 'POST') return questionPage(challenge);

  const answer = new URLSearchParams(request.body).get('answer');
  if (answer !== 'pass' && answer !== 'fail') return textReply(400, 'Send answer=pass or answer=fail.');
  const returnUrl = challenge.intent.next_action?.redirect_to_url?.return_url;
  const intent = answerChallenge(challenge, answer === 'pass');
  if (!returnUrl) {
    return page(
      200,
      `Authentication ${answer === 'pass' ? 'passed' : 'failed'}`,
      '<p>You can close this page.</p>',
    );
  }
  const location = new URL(returnUrl);
  location.searchParams.set(intent.object, intent.id);
  location.searchParams.set(`${intent.object}_client_secret`, clientSecret);
  location.searchParams.set('redirect_status', answer === 'pass' ? 'succeeded' : 'failed');
  return { status: 303, headers: { location: location.href }, body: '' };
}

function questionPage({ intent }: Challenge): HttpReply {
  const purpose =
    intent.object === 'payment_intent'
      ? `a payment of ${formatAmount(intent.amount, intent.currency)}`
      : 'saving your card';
  const content = `<p>Your bank asks you to approve ${purpose}.</p>
    <form method="post">
      <button name="answer" value="pass">Approve</button>
      <button name="answer" value="fail">Refuse</button>
    </form>`;
  return page(200, '3D Secure', content);
}

/** Nothing that a caller wrote is shown, so nothing needs escaping. */
function page(status: number, title: string, content: string): HttpReply {
  const body = `<!doctype html>
<html lang="en">
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title}</title>
  <style>${STYLE}</style>
  <main>
    <small>paygym simulator. No real money moves.</small>
    <h1>${title}</h1>
    ${content}
  </main>
</html>`;
  return {
    status,
    headers: { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' },
    body,
  };
}
