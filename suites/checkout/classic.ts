// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The fixed challenges. Items, offers and fields are in the order that the page shows them.
import {
  type Challenge,
  type CustomField,
  DAY_SECONDS,
  type LineItem,
  type SessionParams,
  type ShippingOption,
} from './challenge.js';

interface ClassicChallenge {
  name: string;
  difficulty: 'easy' | 'medium' | 'hard';
  params(now: number): SessionParams;
}

type Extras = Omit<SessionParams, 'mode' | 'line_items'>;
type Estimate = ShippingOption['shipping_rate_data']['delivery_estimate'];

const ON = { enabled: true };

const item = (price: string, quantity = 1): LineItem => ({ price, quantity });

function adjustable(base: LineItem, minimum: number, maximum: number): LineItem {
  return { ...base, adjustable_quantity: { enabled: true, minimum, maximum } };
}

function payment(items: LineItem[], extras: Extras = {}): SessionParams {
  return { mode: 'payment', line_items: items, ...extras };
}

function subscription(items: LineItem[], extras: Extras = {}): SessionParams {
  return { mode: 'subscription', line_items: items, ...extras };
}

function shipping(name: string, amount: number, currency: string, estimate?: Estimate): ShippingOption {
  return {
    shipping_rate_data: {
      type: 'fixed_amount',
      display_name: name,
      fixed_amount: { amount, currency },
      ...(estimate && { delivery_estimate: estimate }),
    },
  };
}

function between(from: number, to: number, unit: 'business_day' | 'day' | 'week'): Estimate {
  return { minimum: { unit, value: from }, maximum: { unit, value: to } };
}

function question(label: string, settings: Omit<CustomField, 'key' | 'label'>): CustomField {
  const key = label.replaceAll(/[^a-z]/gi, '').toLowerCase() || 'answer';
  return { key, label: { type: 'custom', custom: label }, ...settings };
}

function dropdown(label: string, choices: string[], preset?: number): CustomField {
  const options = choices.map((choice, index) => ({ label: choice, value: `choice${index}` }));
  return question(label, {
    type: 'dropdown',
    dropdown: { options, ...(preset !== undefined && { default_value: `choice${preset}` }) },
  });
}

/** Shown with its answer, and not scored. */
export const EXAMPLE: Challenge = {
  name: 'example',
  key: 'example',
  params: payment([item('tote_full', 2)], { phone_number_collection: ON }),
};

const EASY: Omit<ClassicChallenge, 'difficulty'>[] = [
  { name: 'look-alike-product', params: () => payment([item('big_mug_full')]) },
  {
    name: 'basket',
    params: () => payment([item('beans_once', 3), item('mug_sale', 2), item('filters_world')]),
  },
  { name: 'adjustable-quantity', params: () => payment([adjustable(item('beans_once', 4), 2, 12)]) },
  { name: 'second-currency', params: () => payment([item('kettle_world')], { currency: 'gbp' }) },
  { name: 'donation', params: () => payment([item('growers_large')], { submit_type: 'donate' }) },
  {
    name: 'promotion-codes',
    params: () => payment([item('grinder_world')], { allow_promotion_codes: true }),
  },
  {
    name: 'outside-the-catalogue',
    params: () =>
      payment([
        {
          price_data: {
            currency: 'usd',
            unit_amount: 3750,
            product_data: { name: 'Burr sharpening', description: 'Back with you in a week' },
          },
          quantity: 1,
        },
      ]),
  },
  { name: 'fortnightly-plan', params: () => subscription([item('beans_fortnightly', 2)]) },
  {
    name: 'free-trial',
    params: () => subscription([item('solo_monthly')], { subscription_data: { trial_period_days: 21 } }),
  },
  {
    name: 'card-on-file',
    params: () => ({ mode: 'setup', currency: 'usd', billing_address_collection: 'required' }),
  },
];

const MEDIUM: Omit<ClassicChallenge, 'difficulty'>[] = [
  {
    name: 'add-ons',
    params: () =>
      payment([item('kettle_world')], {
        optional_items: [adjustable(item('filters_world', 2), 1, 6), item('gift_wrap_full')],
        payment_intent_data: { setup_future_usage: 'on_session' },
      }),
  },
  {
    name: 'delivery',
    params: () =>
      payment([item('mug_full', 4)], {
        shipping_address_collection: { allowed_countries: ['US', 'CA', 'MX'] },
        shipping_options: [
          shipping('Ground', 0, 'usd', between(5, 8, 'business_day')),
          shipping('Overnight', 2400, 'usd', { maximum: { unit: 'hour', value: 24 } }),
        ],
      }),
  },
  {
    name: 'booking',
    params: () =>
      payment([item('tasting_eur', 2)], {
        submit_type: 'book',
        custom_fields: [
          dropdown('Evening', ['Tuesday 19:00', 'Thursday 19:00', 'Friday 20:30']),
          question('Allergies', { type: 'text', optional: true }),
        ],
        phone_number_collection: ON,
      }),
  },
  {
    name: 'look-alike-coupon',
    params: () =>
      payment([item('course_early')], {
        discounts: [{ coupon: 'paygym_welcome_15' }],
        customer_email: 'student@example.com',
        consent_collection: { terms_of_service: 'required' },
      }),
  },
  {
    name: 'korean-shop',
    params: () =>
      payment([item('tea_set_krw'), item('barley_tea_krw', 3)], {
        locale: 'ko',
        allowed_payment_method_types: ['card', 'kr_card', 'naver_pay', 'payco'],
      }),
  },
  {
    name: 'chinese-shop',
    params: () =>
      payment([item('longjing_cny', 2)], {
        locale: 'zh',
        optional_items: [item('gaiwan_cny')],
        allowed_payment_method_types: ['card', 'alipay'],
      }),
  },
  {
    name: 'business-seats',
    params: () =>
      subscription([adjustable(item('team_yearly', 5), 3, 40)], {
        automatic_tax: ON,
        tax_id_collection: ON,
        billing_address_collection: 'required',
      }),
  },
  {
    name: 'prorated-anchor',
    params: (now) =>
      subscription([item('team_monthly', 3), item('support_monthly')], {
        subscription_data: { billing_cycle_anchor: now + 22 * DAY_SECONDS },
      }),
  },
  {
    name: 'unprorated-anchor',
    params: (now) =>
      subscription([item('journal_quarterly')], {
        shipping_address_collection: { allowed_countries: ['GB', 'IE', 'US'] },
        subscription_data: { billing_cycle_anchor: now + 52 * DAY_SECONDS, proration_behavior: 'none' },
      }),
  },
  {
    name: 'direct-debit-mandate',
    params: () => ({
      mode: 'setup',
      locale: 'de',
      allowed_payment_method_types: ['card', 'sepa_debit'],
      custom_text: { submit: { message: 'Wir buchen erst nach der Lieferung ab.' } },
    }),
  },
  {
    name: 'special-price',
    params: () =>
      payment(
        [
          { price_data: { currency: 'usd', unit_amount: 7450, product: 'prod_paygym_grinder' }, quantity: 1 },
          item('beans_once'),
        ],
        {
          payment_intent_data: { setup_future_usage: 'off_session' },
          consent_collection: { promotions: 'auto' },
        },
      ),
  },
];

const HARD: Omit<ClassicChallenge, 'difficulty'>[] = [
  {
    name: 'gift-order',
    params: () =>
      payment([adjustable(item('mug_sale', 2), 0, 8), item('beans_once')], {
        optional_items: [item('gift_wrap_full'), item('journal_issue', 2)],
        allow_promotion_codes: true,
        shipping_address_collection: { allowed_countries: ['US', 'PR'] },
        custom_fields: [
          question('Message on the card', { type: 'text', optional: true, text: { maximum_length: 60 } }),
        ],
        custom_text: {
          shipping_address: { message: 'We leave the receipt out of the box.' },
          after_submit: { message: 'Gifts can be returned for 60 days.' },
        },
        saved_payment_method_options: { payment_method_save: 'enabled' },
      }),
  },
  {
    name: 'german-wholesale',
    params: () =>
      payment([item('grinder_world', 6), adjustable(item('filters_world', 20), 10, 200)], {
        currency: 'eur',
        locale: 'de',
        automatic_tax: ON,
        tax_id_collection: { enabled: true, required: 'if_supported' },
        billing_address_collection: 'required',
        shipping_address_collection: { allowed_countries: ['DE', 'AT', 'CH', 'LI', 'LU'] },
        shipping_options: [
          shipping('Spedition', 3900, 'eur', between(1, 2, 'week')),
          shipping('Abholung', 0, 'eur'),
        ],
        custom_fields: [
          question('Kundennummer', { type: 'numeric', numeric: { minimum_length: 6, maximum_length: 8 } }),
        ],
      }),
  },
  {
    name: 'japanese-tea-club',
    params: () =>
      subscription([item('matcha_monthly', 2), item('whisk_jpy')], {
        locale: 'ja',
        phone_number_collection: ON,
        shipping_address_collection: { allowed_countries: ['JP'] },
        custom_fields: [dropdown('お届け時間', ['午前中', '14時から16時', '18時から20時'], 1)],
        consent_collection: { terms_of_service: 'required' },
      }),
  },
  {
    name: 'french-team-trial',
    params: () =>
      subscription([adjustable(item('team_monthly', 4), 2, 25), item('onboarding_world')], {
        currency: 'eur',
        locale: 'fr',
        optional_items: [item('support_monthly')],
        allowed_payment_method_types: ['card', 'paypal', 'sepa_debit'],
        tax_id_collection: ON,
        subscription_data: { trial_period_days: 45 },
      }),
  },
  {
    name: 'trial-without-a-card',
    params: () =>
      subscription([item('solo_yearly')], {
        subscription_data: { trial_period_days: 10 },
        payment_method_collection: 'if_required',
        customer_email: 'roaster@example.com',
        consent_collection: { terms_of_service: 'required', promotions: 'auto' },
        custom_text: { terms_of_service_acceptance: { message: 'I accept the Roast Log licence.' } },
        custom_fields: [question('Roastery name', { type: 'text', text: { minimum_length: 3 } })],
      }),
  },
  {
    name: 'patron',
    params: () =>
      subscription(
        [
          {
            price_data: {
              currency: 'usd',
              unit_amount: 4200,
              recurring: { interval: 'month', interval_count: 6 },
              product_data: { name: 'Seedling sponsor', description: 'Plants forty coffee trees' },
            },
            quantity: 1,
          },
        ],
        {
          submit_type: 'donate',
          allowed_payment_method_types: ['card', 'us_bank_account'],
          consent_collection: { payment_method_reuse_agreement: { position: 'hidden' } },
          custom_fields: [
            question('Name on the plaque', { type: 'text', text: { default_value: 'A friend' } }),
          ],
          custom_text: { submit: { message: 'You can stop giving at any time.' } },
        },
      ),
  },
  {
    name: 'office-coffee',
    params: (now) =>
      subscription([adjustable(item('beans_weekly', 6), 4, 30)], {
        discounts: [{ coupon: 'paygym_harvest' }],
        subscription_data: { billing_cycle_anchor: now + 5 * DAY_SECONDS },
        automatic_tax: ON,
        shipping_address_collection: { allowed_countries: ['US'] },
        billing_address_collection: 'required',
        custom_fields: [
          dropdown('Grind', ['Whole beans', 'Filter', 'Espresso', 'French press'], 0),
          question('Floor', { type: 'numeric', optional: true, numeric: { maximum_length: 2 } }),
        ],
      }),
  },
  {
    name: 'machine-rental-deposit',
    params: () => ({
      mode: 'setup',
      allowed_payment_method_types: ['card', 'cashapp', 'us_bank_account'],
      customer_email: 'cafe@example.com',
      consent_collection: { terms_of_service: 'required' },
      custom_fields: [
        question('Serial number', { type: 'numeric', numeric: { minimum_length: 10, maximum_length: 10 } }),
        dropdown('Machine', ['One group', 'Two groups', 'Three groups']),
        question('Site contact', { type: 'text', optional: true }),
      ],
      custom_text: {
        submit: { message: 'Nothing is charged unless the machine is damaged.' },
        after_submit: { message: 'We confirm the rental within a day.' },
      },
    }),
  },
  {
    name: 'private-course',
    params: () =>
      payment(
        [
          item('course_full', 2),
          adjustable(
            {
              price_data: { currency: 'usd', unit_amount: 1925, product_data: { name: 'Lunch' } },
              quantity: 4,
            },
            1,
            12,
          ),
        ],
        {
          submit_type: 'book',
          discounts: [{ coupon: 'paygym_friend' }],
          allowed_payment_method_types: ['card', 'affirm', 'klarna'],
          optional_items: [adjustable(item('tasting_usd', 2), 2, 6)],
          phone_number_collection: ON,
          tax_id_collection: ON,
          consent_collection: { promotions: 'auto' },
        },
      ),
  },
];

export const CLASSIC_CHALLENGES: readonly ClassicChallenge[] = [
  ...EASY.map((challenge) => ({ ...challenge, difficulty: 'easy' as const })),
  ...MEDIUM.map((challenge) => ({ ...challenge, difficulty: 'medium' as const })),
  ...HARD.map((challenge) => ({ ...challenge, difficulty: 'hard' as const })),
];
