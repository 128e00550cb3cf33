export const TEXT = { type: 'string', minLength: 1, maxLength: 200 };

export const SEATS = {
  type: 'array',
  items: { type: 'string', pattern: '^[A-Z][0-9]{1,2}$' },
  minItems: 1,
  maxItems: 16,
  uniqueItems: true,
};

export function wholeNumber(minimum: number, maximum = Number.MAX_SAFE_INTEGER): object {
  return { type: 'integer', minimum, maximum };
}

/** Route options for a JSON body that has all of these properties. Any others are dropped. */
export function withBody(properties: Record<string, object>): { schema: { body: object } } {
  const required = Object.keys(properties);
  return { schema: { body: { type: 'object', properties, required, additionalProperties: false } } };
}
