import type { Request, RequestHandler } from 'express';
import { editorOfSession } from '../store/editors.ts';
import { Problem } from './problems.ts';

export const SESSION_COOKIE = 'ladle_desk';

export function sessionToken(request: Request): string | undefined {
  const cookies = request.get('cookie')?.split(/; */) ?? [];
  return cookies.find((cookie) => cookie.startsWith(`${SESSION_COOKIE}=`))?.split('=')[1];
}

export const identifyEditor: RequestHandler = (request, response, next) => {
  const token = sessionToken(request);
  response.locals.editor = token ? editorOfSession(token) : undefined;
  if (response.locals.editor) response.set('Cache-Control', 'no-store');
  next();
};

export const editorsOnly: RequestHandler = (_request, response, next) => {
  if (!response.locals.editor) throw new Problem(401, 'Log in as an editor first.');
  next();
};
