// Answers the buyer's browser: the page itself, and whatever its script posts back.
import { type HttpReply, type HttpRequest, textReply } from '../../../core/exchange.js';
import type { Visit } from '../visit.js';
import type { Outcome } from './browser/messages.js';
import { CONTROLS } from './controls.js';
import { missingPage, pageContent, wholePage } from './markup/document.js';
import { billingSource, readChange, readEntries } from './posted-form.js';
import { changeError, entryError } from './problems.js';
import { COPY } from './wording.js';

export async function serveVisit(visit: Visit | undefined, request: HttpRequest): Promise<HttpReply> {
  if (!visit) return reply(404, 'text/html', String(await missingPage()));
  if (request.verb !== 'POST') return reply(200, 'text/html', String(await wholePage(visit)));
  if (request.body === undefined) return textReply(413, 'The form is too large.');

  const outcome = act(visit, new URLSearchParams(request.body));
  if (!outcome) return textReply(400, 'The page has no such action.');
  const content = String(await pageContent(visit));
  return reply(200, 'application/json', JSON.stringify({ ...outcome, content }));
}

function act(visit: Visit, posted: URLSearchParams): Outcome | undefined {
  const action = posted.get('action') ?? '';
  if (action === 'confirm') return confirm(visit, posted);
  if (action === 'resume') return resume(visit);
  const change = readChange(action, posted.get('value') ?? '');
  if (!change) return undefined;
  const problem = visit.change(change);
  return { errors: problem ? [changeError(COPY[visit.view().language], problem, action)] : [] };
}

function confirm(visit: Visit, posted: URLSearchParams): Outcome {
  const { form, language } = visit.view();
  const submission = visit.submit(readEntries(posted, form));
  if (submission.kind === 'complete') return { errors: [], finish: { destination: submission.redirectUrl } };
  if (submission.kind === 'challenge') return { errors: [], bankUrl: submission.url };
  const source = billingSource(posted);
  return { errors: submission.problems.map((problem) => entryError(COPY[language], problem, source)) };
}

/** The buyer is back from 3D Secure. */
function resume(visit: Visit): Outcome {
  if (visit.status === 'complete') return { errors: [], finish: { destination: visit.redirectUrl } };
  const message = COPY[visit.view().language].problems.authentication;
  return { errors: [{ control: CONTROLS.general, message }] };
}

function reply(status: number, type: string, body: string): HttpReply {
  const headers = {
    'content-type': `${type}; charset=utf-8`,
    'cache-control': 'no-store',
    // The address is all that a buyer needs to pay, so it must not travel on.
    'referrer-policy': 'no-referrer',
  };
  return { status, headers, body };
}
