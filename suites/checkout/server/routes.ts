// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The merchant's site. It holds the answers, so it runs outside the solver's sandbox and sends only client secrets.
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { encodeStripeForm } from 'paygym/gateways';
import type { Challenge } from '../challenge.js';
import { embeddedAnswer, isParams } from '../embedding.js';
import { type OpenVenue, PRACTICE_KEY } from '../venue.js';
import { checkoutPage, indexPage, previewPage } from './pages.js';

const MAX_REQUEST_KIB = 256;
const TOO_LARGE = `The request is over the limit of ${MAX_REQUEST_KIB} KiB.`;

interface SessionReply {
  client_secret?: string;
  error?: { message?: string };
}

export function siteOf(challenges: readonly Challenge[], venue: OpenVenue): Hono {
  const site = new Hono();
  const tooLarge = (context: Context): Response => context.json({ error: { message: TOO_LARGE } }, 413);
  site.use(bodyLimit({ maxSize: MAX_REQUEST_KIB * 1024, onError: tooLarge }));

  site.get('/', (context) => context.html(indexPage(challenges.map(({ key }) => key))));

  site.get('/checkout.html', async (context) => {
    const { challenge: key = '', session } = context.req.query();
    if (session) return context.html(checkoutPage(venue, 'Your session', { clientSecret: session }));
    const challenge = challenges.find((candidate) => candidate.key === key.trim().toLowerCase());
    if (!challenge) {
      const problem = 'There is no such challenge. Its key is in submission.json, and depends on the seed.';
      return context.html(checkoutPage(venue, 'Challenge', { problem }), 404);
    }
    const clientSecret = await venue.createHiddenSession(challenge.params);
    context.header('cache-control', 'no-store');
    return context.html(checkoutPage(venue, `Challenge ${challenge.key}`, { clientSecret }));
  });

  site.get('/preview.html', (context) => context.html(previewPage(venue, '')));
  site.post('/preview.html', async (context) => {
    const guess = new URLSearchParams(await context.req.text()).get('guess') ?? '';
    return context.html(previewPage(venue, guess, await createGuess(venue, guess)));
  });

  site.all('/v1/*', async ({ req: request }) => {
    const { pathname, search } = new URL(request.url);
    const { method, headers } = request.raw;
    return venue.answer({ method, path: pathname + search, headers, body: await request.text() });
  });

  site.onError((error, context) => context.text(`The page could not be made: ${error.message}`, 502));
  return site;
}

async function createGuess(
  venue: OpenVenue,
  guess: string,
): Promise<{ clientSecret: string } | { problem: string }> {
  let body: string;
  try {
    const params: unknown = JSON.parse(guess);
    if (!isParams(params)) return { problem: 'Paste one object of parameters, without its key.' };
    body = encodeStripeForm(embeddedAnswer(params));
  } catch (error) {
    return { problem: `That cannot be read: ${(error as Error).message}` };
  }
  const headers = new Headers({
    authorization: `Bearer ${PRACTICE_KEY}`,
    'content-type': 'application/x-www-form-urlencoded',
  });
  const reply = await venue.answer({ method: 'POST', path: '/v1/checkout/sessions', headers, body });
  const { client_secret: clientSecret, error } = (await reply.json()) as SessionReply;
  return clientSecret ? { clientSecret } : { problem: `The API refused it: ${error?.message}` };
}
