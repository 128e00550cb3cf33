// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Random } from 'paygym';
import type { ShippingOption } from '../challenge.js';
import { ANY_MODE, type Draft, type Feature } from './draft.js';
import { amountIn, oneIn, sample } from './draws.js';
import { shippingNames, shippingRemark } from './words.js';

type Estimate = ShippingOption['shipping_rate_data']['delivery_estimate'];

const COUNTRIES =
  `AR AT AU BE BR CA CH CL CZ DE DK EE ES FI FR GB GR HU IE IN IS IT JP KE KR LT LU MA MX MY NL
  NO NZ PE PH PL PT RO SE SG TH US UY VN ZA`.split(/\s+/);

const asksForAddress = ({ params }: Draft): boolean => params.shipping_address_collection !== undefined;

export const SHIPPING_FEATURES: readonly Feature[] = [
  { name: 'shipping address', modes: ANY_MODE, add: askForAddress },
  {
    name: 'shipping options',
    modes: ['payment'],
    add({ random, params, shelf: { currency } }) {
      const names = sample(random, shippingNames(random), random.integer(1, 4));
      params.shipping_options = names.map((name) => {
        const estimate = drawEstimate(random);
        const amount = oneIn(random, 4) ? 0 : amountIn(random, currency, 200, 4500);
        return {
          shipping_rate_data: {
            type: 'fixed_amount',
            display_name: name,
            fixed_amount: { amount, currency },
            ...(estimate && { delivery_estimate: estimate }),
          },
        };
      });
    },
  },
  {
    name: 'shipping text',
    modes: ANY_MODE,
    fits: asksForAddress,
    add({ random, params }) {
      params.custom_text = { ...params.custom_text, shipping_address: { message: shippingRemark(random) } };
    },
  },
];

function askForAddress({ random, params }: Draft): void {
  params.shipping_address_collection = { allowed_countries: sample(random, COUNTRIES, random.integer(1, 7)) };
}

function drawEstimate(random: Random): Estimate {
  const unit = random.pick(['hour', 'day', 'business_day', 'business_day', 'week', 'month'] as const);
  const minimum = { unit, value: random.integer(1, 6) };
  const maximum = { unit, value: minimum.value + random.integer(1, 8) };
  return random.pick([{ minimum, maximum }, { minimum, maximum }, { minimum }, { maximum }, undefined]);
}
