import type { FastifyError, FastifyInstance } from 'fastify';
import { ZodError } from 'zod';
import { Problem, type ProblemKind } from '../../domain/problem.ts';
import { messagePage, sendPage } from '../views/layout.ts';

const STATUS_CODES: Readonly<Record<ProblemKind, number>> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  missing: 404,
  conflict: 409,
  unavailable: 503,
};

function explain(error: FastifyError): { status: number; message: string } {
  if (error instanceof Problem) return { status: STATUS_CODES[error.kind], message: error.message };
  if (error instanceof ZodError) {
    const messages = error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
    return { status: 400, message: messages.join('; ') };
  }
  if (error.statusCode && error.statusCode < 500) return { status: error.statusCode, message: error.message };
  return { status: 500, message: 'Something went wrong on our side.' };
}

/** Errors are JSON under /api, and pages elsewhere. */
export function installProblems(app: FastifyInstance): void {
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const { status, message } = explain(error);
    if (status === 500) request.log.error(error);
    if (request.url.startsWith('/api/')) return reply.code(status).send({ problem: message });
    if (status === 401) return reply.redirect('/sign-in');
    return sendPage(reply.code(status), messagePage(message));
  });
}
