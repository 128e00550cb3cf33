// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
/** A call that the filter answers itself, with an error in Stripe's shape. */
export class Refusal extends Error {
  readonly #status: number;
  readonly #details: { code?: string; param?: string };

  constructor(status: number, message: string, details: { code?: string; param?: string } = {}) {
    super(message);
    this.#status = status;
    this.#details = details;
  }

  toResponse(): Response {
    const type = this.#status >= 500 ? 'api_error' : 'invalid_request_error';
    return Response.json(
      { error: { type, message: this.message, ...this.#details } },
      { status: this.#status },
    );
  }
}

/** The same whether the object is hidden or does not exist. */
export function noSuchObject(id: string, param?: string): Refusal {
  const message = `The practice account has no such object: ${id}`;
  return new Refusal(param ? 400 : 404, message, { code: 'resource_missing', param });
}

export function refusedParameter(param: string): Refusal {
  return new Refusal(400, `The practice account does not take ${param} here, or not with that value.`, {
    param,
  });
}

/** A parameter's name with its list indexes emptied: `a[0][b]` and `a[][b]` both give `a[][b]`. */
export function shapeOf(name: string): string {
  return name.replace(/\[\d+\]/g, '[]');
}
