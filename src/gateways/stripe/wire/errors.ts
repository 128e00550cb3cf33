export type ErrorType = 'api_error' | 'card_error' | 'idempotency_error' | 'invalid_request_error';

/** What goes under `error` in the envelope. */
export interface ErrorDetails {
  type: ErrorType;
  message: string;
  code?: string;
  param?: string;
  decline_code?: string;
  charge?: string;
  payment_intent?: object;
  payment_method?: object;
  setup_intent?: object;
}

type Pointers = Pick<ErrorDetails, 'code' | 'param'>;

/** Carries a refusal from deep inside a call to the place that answers it. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly details: ErrorDetails;

  constructor(status: number, details: ErrorDetails) {
    super(details.message);
    this.status = status;
    this.details = details;
  }
}

export function invalidRequest(message: string, pointers: Pointers = {}, status = 400): ApiError {
  return new ApiError(status, { type: 'invalid_request_error', message, ...pointers });
}

export function cardError(details: Omit<ErrorDetails, 'type'>): ApiError {
  return new ApiError(402, { type: 'card_error', ...details });
}

export function missingParameter(param: string, message = `The parameter ${param} is required.`): ApiError {
  return invalidRequest(message, { code: 'parameter_missing', param });
}

export function exclusiveParameters(first: string, second: string): ApiError {
  return invalidRequest(`Give ${first} or ${second}, not both.`, {
    code: 'parameters_exclusive',
    param: first,
  });
}

/** An id in the path is a 404. One in a parameter makes the request bad instead. */
export function missingObject(objectName: string, id: string, param?: string): ApiError {
  const message = `This account has no ${objectName} "${id}".`;
  return invalidRequest(message, { code: 'resource_missing', param: param ?? 'id' }, param ? 400 : 404);
}

/** For what Stripe offers and the simulator does not, so that nobody takes it for a mistake of their own. */
export function notSimulated(what: string, param?: string): ApiError {
  return invalidRequest(`${what} exists in Stripe, but is not simulated by paygym.`, { param });
}
