import { expect, test } from 'vitest';
import { DAY_MS, failureOf, idsOf, startWorld } from './world.js';

test('a product with a price can be archived, but not deleted', async () => {
  const { stripe } = await startWorld();
  const default_price_data = { currency: 'usd', unit_amount: 900, recurring: { interval: 'month' } } as const;
  const tea = await stripe.products.create({
    id: 'tea',
    name: 'Tea',
    default_price_data,
    expand: ['default_price'],
  });
  expect(tea.default_price).toMatchObject({
    product: 'tea',
    type: 'recurring',
    recurring: { interval_count: 1 },
  });
  expect((await failureOf(stripe.products.create({ id: 'tea', name: 'Tea' }))).code).toBe(
    'resource_already_exists',
  );
  expect((await failureOf(stripe.products.del('tea'))).statusCode).toBe(400);
  await stripe.products.update('tea', { active: false });

  const cup = await stripe.products.create({ name: 'Cup' });
  expect(idsOf(await stripe.products.list({ active: true }))).toEqual([cup.id]);
  expect(idsOf(await stripe.products.list({ ids: ['tea', 'nothing'] }))).toEqual(['tea']);
  await stripe.products.del(cup.id);
  expect((await failureOf(stripe.products.retrieve(cup.id))).code).toBe('resource_missing');
});

test('a price keeps its amount, and its lookup key moves only when asked', async () => {
  const { stripe, send } = await startWorld();
  const terms = { currency: 'usd', unit_amount: 900, product_data: { name: 'Tea' }, lookup_key: 'tea' };
  const old = await stripe.prices.create({ ...terms, currency_options: { jpy: { unit_amount: 1300 } } });
  expect(old).not.toHaveProperty('currency_options');
  expect(await stripe.prices.retrieve(old.id, { expand: ['currency_options', 'product'] })).toMatchObject({
    currency_options: { usd: { unit_amount: 900 }, jpy: { unit_amount: 1300 } },
    product: { name: 'Tea' },
  });
  expect((await send('POST', `/v1/prices/${old.id}`, 'unit_amount=1')).body).toMatchObject({
    error: { code: 'parameter_unknown' },
  });

  expect((await failureOf(stripe.prices.create(terms))).param).toBe('lookup_key');
  expect((await stripe.products.list()).data).toHaveLength(1);
  const current = await stripe.prices.create({
    ...terms,
    transfer_lookup_key: true,
    recurring: { interval: 'year' },
  });
  expect(idsOf(await stripe.prices.list({ lookup_keys: ['tea', 'cup'] }))).toEqual([current.id]);
  expect(idsOf(await stripe.prices.list({ recurring: { interval: 'year' } }))).toEqual([current.id]);
});

test.each([
  ['/v1/prices', 'currency=usd&unit_amount=1', 'product'],
  ['/v1/prices', 'currency=usd&product_data[name]=Tea', 'unit_amount'],
  [
    '/v1/prices',
    'currency=usd&unit_amount=1&recurring[interval]=year&recurring[interval_count]=4',
    'recurring[interval_count]',
  ],
  ['/v1/coupons', 'percent_off=100.5', 'percent_off'],
  ['/v1/coupons', 'amount_off=100', 'currency'],
  ['/v1/coupons', 'percent_off=5&amount_off=100&currency=usd', 'amount_off'],
  ['/v1/coupons', 'percent_off=5&duration=repeating', 'duration_in_months'],
  ['/v1/shipping_rates', 'display_name=Post&fixed_amount[amount]=500', 'fixed_amount[currency]'],
])('%s refuses %s', async (path, form, param) => {
  const { send } = await startWorld();
  expect(await send('POST', path, form)).toMatchObject({ status: 400, body: { error: { param } } });
});

test('a promotion code is unique in any case, and ends with its coupon', async () => {
  const { stripe, gateway } = await startWorld();
  const redeem_by = Math.floor((Date.now() + DAY_MS) / 1000);
  const coupon = await stripe.coupons.create({ percent_off: 12.5, redeem_by, max_redemptions: 5 });
  const promotion = { type: 'coupon', coupon: coupon.id } as const;
  const code = await stripe.promotionCodes.create({ promotion, code: 'Spring' });
  expect((await failureOf(stripe.promotionCodes.create({ promotion, code: 'SPRING' }))).param).toBe('code');
  expect((await failureOf(stripe.promotionCodes.create({ promotion, max_redemptions: 6 }))).param).toBe(
    'max_redemptions',
  );
  const found = await stripe.promotionCodes.list({ code: 'spring', expand: ['data.promotion.coupon'] });
  expect(found.data).toMatchObject([
    { id: code.id, active: true, promotion: { coupon: { percent_off: 12.5 } } },
  ]);

  gateway.clock.advance(2 * DAY_MS);
  expect((await stripe.coupons.retrieve(coupon.id)).valid).toBe(false);
  expect((await stripe.promotionCodes.retrieve(code.id)).active).toBe(false);
  expect((await failureOf(stripe.promotionCodes.update(code.id, { active: true }))).code).toBe(
    'coupon_expired',
  );
  expect((await stripe.coupons.del(coupon.id)).deleted).toBe(true);
});

test('a shipping rate is made, given another currency and archived', async () => {
  const { stripe } = await startWorld();
  const { id, delivery_estimate } = await stripe.shippingRates.create({
    display_name: 'Post',
    fixed_amount: { amount: 500, currency: 'usd' },
    delivery_estimate: { maximum: { unit: 'business_day', value: 5 } },
  });
  expect(delivery_estimate).toEqual({ minimum: null, maximum: { unit: 'business_day', value: 5 } });
  const { fixed_amount } = await stripe.shippingRates.update(id, {
    active: false,
    fixed_amount: { currency_options: { eur: { amount: 450 } } },
    expand: ['fixed_amount.currency_options'],
  });
  expect(fixed_amount?.currency_options).toMatchObject({ usd: { amount: 500 }, eur: { amount: 450 } });
  expect(idsOf(await stripe.shippingRates.list({ active: false, currency: 'usd' }))).toEqual([id]);
});
