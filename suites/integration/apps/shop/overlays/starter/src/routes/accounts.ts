import { type Response, Router } from 'express';
import { sessionToken } from '../access.ts';
import {
  authenticate,
  closeSession,
  createUser,
  hashPassword,
  openSession,
  SESSION_LIFETIME_MS,
  type User,
} from '../accounts.ts';
import { config } from '../config.ts';
import { HttpError } from '../http-error.ts';
import { Input } from '../input.ts';

export const accountRoutes = Router();

accountRoutes.post('/api/register', async (request, response) => {
  const input = new Input(request.body);
  const email = readEmail(input);
  const name = input.has('name') ? input.text('name', 80) : email;
  const password = input.text('password', 200);
  if (!/^[^@\s]+@[^@\s]+$/.test(email)) throw new HttpError(400, 'That is not an email address.');
  if (password.length < 8) throw new HttpError(400, 'A password needs at least 8 characters.');
  logIn(response.status(201), createUser({ email, name, role: 'customer' }, await hashPassword(password)));
});

accountRoutes.post('/api/login', async (request, response) => {
  const input = new Input(request.body);
  logIn(response, await authenticate(readEmail(input), input.text('password', 200)));
});

accountRoutes.post('/api/logout', (request, response) => {
  closeSession(sessionToken(request));
  response.clearCookie('session').json({ ok: true });
});

function readEmail(input: Input): string {
  return input.text('email', 200).trim().toLowerCase();
}

function logIn(response: Response, user: User): void {
  response.cookie('session', openSession(user), {
    httpOnly: true,
    sameSite: 'lax',
    secure: config.baseUrl.startsWith('https:'),
    maxAge: SESSION_LIFETIME_MS,
  });
  response.json(user);
}
