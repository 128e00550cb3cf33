import type { ErrorRequestHandler } from 'express';
import { ZodError } from 'zod';
import { Problem } from '../problem.ts';

function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof ZodError) {
    return new Problem(
      400,
      error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join(' '),
    );
  }
  if (error instanceof SyntaxError) return new Problem(400, 'The request is not JSON.');
  console.error(error);
  return new Problem(500, 'The till has a fault. Try again.');
}

export const answerProblems: ErrorRequestHandler = (error, _request, response, _next) => {
  const { status, message } = problemOf(error);
  response.status(status).json({ problem: message });
};
