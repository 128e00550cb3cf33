// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { fileURLToPath } from 'node:url';
import express, { type Express, type NextFunction, type Request, type Response } from 'express';
import { HttpError } from './http-error.ts';
import { routers } from './routes/index.ts';
import { html } from './views/html.ts';
import { sendPage } from './views/layout.ts';

export function createApp(): Express {
  const app = express();
  app.disable('x-powered-by');
  app.get('/health', (_request, response) => {
    response.json({ ok: true });
  });
  app.use('/assets', express.static(fileURLToPath(new URL('../public', import.meta.url))));
  app.use('/api/stripe/webhook', express.raw({ type: 'application/json' }));
  app.use('/api', express.json());
  app.use(...routers);
  app.use(() => {
    throw new HttpError(404, 'There is nothing at this address.');
  });
  app.use(answerError);
  return app;
}

function answerError(error: unknown, request: Request, response: Response, _next: NextFunction): void {
  const { status, message } = toHttpError(error);
  if (request.path.startsWith('/api/')) {
    response.status(status).json({ error: message });
  } else if (status === 401) {
    response.redirect(`/login?next=${encodeURIComponent(request.originalUrl)}`);
  } else {
    sendPage(response.status(status), { title: 'Sorry', body: html`<p>${message}</p>` });
  }
}

function toHttpError(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  // Express and its body parsers put a 4xx status on the errors that are the client's doing.
  if (error instanceof Error && 'status' in error && Number(error.status) < 500) {
    return new HttpError(Number(error.status), 'The request could not be read.');
  }
  console.error(error);
  return new HttpError(500, 'Something went wrong on our side.');
}
