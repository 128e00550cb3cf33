import type { FastifyInstance, FastifyReply } from 'fastify';
import { SESSION_COOKIE, signedIn, staffOnly } from '../plugins/sessions.ts';
import * as schemas from '../schemas.ts';

export async function accountRoutes(app: FastifyInstance): Promise<void> {
  const { accounts } = app.services;

  function startSession(reply: FastifyReply, email: string, password: string): FastifyReply {
    const token = accounts.signIn(email, password);
    reply.setCookie(SESSION_COOKIE, token, { path: '/', httpOnly: true, sameSite: 'lax' });
    return reply.code(201).send(accounts.whoHas(token));
  }

  app.post('/customers', async (request, reply) => {
    const { email, name, password } = schemas.registration.parse(request.body);
    accounts.register(email, name, password);
    return startSession(reply, email, password);
  });

  app.post('/session', async (request, reply) => {
    const { email, password } = schemas.credentials.parse(request.body);
    return startSession(reply, email, password);
  });

  app.delete('/session', async (request, reply) => {
    accounts.signOut(request.cookies[SESSION_COOKIE] ?? '');
    return reply.clearCookie(SESSION_COOKIE, { path: '/' }).send({});
  });

  app.put('/me/licence', async (request) => {
    return accounts.submitLicence(signedIn(request), schemas.licence.parse(request.body));
  });

  app.post('/desk/customers/:id/licence-check', { onRequest: staffOnly }, async (request) => {
    return accounts.verifyLicence(schemas.idParameter.parse(request.params).id);
  });
}
