import type { ErrorRequestHandler, RequestHandler } from 'express';
import { ZodError } from 'zod';

/** An error whose message is meant for the caller. */
export class Problem extends Error {
  readonly status: number;
  readonly expose = true;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const notFound: RequestHandler = () => {
  throw new Problem(404, 'There is nothing here.');
};

export const answerProblem: ErrorRequestHandler = (error, _request, response, _next) => {
  if (error instanceof ZodError) {
    const issues = error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
    response.status(400).json({ problem: issues.join('; ') });
  } else if (error?.expose) {
    // Express's body parsers mark their errors in the same way.
    response.status(error.status).json({ problem: error.message });
  } else {
    console.error(error);
    response.status(500).json({ problem: 'Something went wrong in our kitchen.' });
  }
};
