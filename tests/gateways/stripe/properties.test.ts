import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ApiError } from '../../../src/gateways/stripe/wire/errors.js';
import { encodeForm, type FormValue, parseForm } from '../../../src/gateways/stripe/wire/form.js';
import { CHARGE, startWorld } from './world.js';

const QUICK = { seed: 1, numRuns: 200 };

interface Identified {
  id: string;
}

function entriesOf(value: FormValue | object): unknown {
  if (typeof value === 'string') return value;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return entries.map(([key, inner]) => [key, entriesOf(inner)]);
}

test('any nested data survives encoding and parsing', () => {
  const name = fc.oneof(
    fc.string({ unit: 'grapheme', minLength: 1 }).filter((key) => !/[[\]]/.test(key)),
    fc.constantFrom('__proto__', 'constructor', '0', 'a=b&c', '%'),
  );
  const leaf = fc.string({ unit: 'grapheme' });
  const nested = (inner: fc.Arbitrary<unknown>) =>
    fc.oneof(
      leaf,
      fc.array(inner, { minLength: 1, maxLength: 3 }),
      fc.dictionary(name, inner, { minKeys: 1, maxKeys: 3 }),
    );
  const property = fc.property(fc.dictionary(name, nested(nested(leaf)), { maxKeys: 3 }), (params) => {
    expect(entriesOf(parseForm(encodeForm(params)))).toEqual(entriesOf(params));
  });
  fc.assert(property, QUICK);
});

test('any text is parsed or refused, and never crashes the parser', () => {
  const pieces = fc.constantFrom(
    'a',
    'b',
    '0',
    '[',
    ']',
    '[]',
    '[a]',
    '=',
    '&',
    '%',
    '%5B',
    '+',
    '__proto__',
  );
  const property = fc.property(fc.string({ unit: pieces, maxLength: 20, size: 'max' }), (encoded) => {
    try {
      expect(parseForm(encoded)).toBeInstanceOf(Map);
    } catch (error) {
      expect(error).toBeInstanceOf(ApiError);
    }
  });
  fc.assert(property, { ...QUICK, numRuns: 2000 });
});

test('a refund succeeds exactly when it fits, and the charge and the ledger agree on the sum', async () => {
  const { gateway } = await startWorld();
  const refunds = fc.array(fc.option(fc.integer({ min: -5, max: 3000 }), { nil: undefined }), {
    maxLength: 8,
  });
  const property = fc.property(fc.integer({ min: 50, max: 5000 }), refunds, (paidMinor, amounts) => {
    const { id } = gateway.call('POST', '/v1/charges', { ...CHARGE, amount: paidMinor }).body as Identified;
    let leftMinor = paidMinor;
    for (const amount of amounts) {
      const wantedMinor = amount ?? leftMinor;
      const fits = wantedMinor > 0 && wantedMinor <= leftMinor;
      expect(gateway.call('POST', '/v1/refunds', { charge: id, amount }).status).toBe(fits ? 200 : 400);
      if (fits) leftMinor -= wantedMinor;
    }
    const charge = gateway.call('GET', `/v1/charges/${id}`).body;
    expect(charge).toMatchObject({ amount_refunded: paidMinor - leftMinor, refunded: leftMinor === 0 });
    const signed = gateway.ledger
      .entries(id)
      .map(({ kind, amountMinor }) => (kind === 'payment' ? amountMinor : -amountMinor));
    expect(signed.reduce((total, amountMinor) => total + amountMinor)).toBe(leftMinor);
  });
  fc.assert(property, QUICK);
});

test('paging through a filter visits each match once, whatever was changed or deleted', async () => {
  const { gateway } = await startWorld();
  const fates = fc.array(fc.constantFrom('matches', 'differs', 'joins', 'leaves', 'deleted'), {
    maxLength: 15,
  });
  let accounts = 0;
  const property = fc.property(fates, fc.integer({ min: 1, max: 4 }), (customers, limit) => {
    const options = { key: `sk_test_${accounts++}` };
    const [email, other] = ['ada@example.com', 'bob@example.com'];
    const made = customers.map((fate) => {
      const params = { email: fate === 'differs' || fate === 'joins' ? other : email };
      return { fate, id: (gateway.call('POST', '/v1/customers', params, options).body as Identified).id };
    });
    for (const { fate, id } of made) {
      if (fate === 'deleted') gateway.call('DELETE', `/v1/customers/${id}`, {}, options);
      if (fate === 'joins') gateway.call('POST', `/v1/customers/${id}`, { email }, options);
      if (fate === 'leaves') gateway.call('POST', `/v1/customers/${id}`, { email: other }, options);
    }
    const expected = made.filter(({ fate }) => fate === 'matches' || fate === 'joins').reverse();
    for (let start = 0; start <= expected.length; start += limit) {
      const params = { email, limit, starting_after: expected[start - 1]?.id };
      expect(gateway.call('GET', '/v1/customers', params, options).body).toMatchObject({
        data: expected.slice(start, start + limit).map(({ id }) => ({ id })),
        has_more: start + limit < expected.length,
      });
    }
  });
  fc.assert(property, { ...QUICK, numRuns: 60 });
});
