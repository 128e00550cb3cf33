// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What the form asks for, and how it is worded.
import { ANY_MODE, type Feature, SELLING } from './draft.js';
import { oneIn } from './draws.js';
import { emailAddress, remark, termsSentence } from './words.js';

export const BUTTON_TEXT: Feature = {
  name: 'text by the button',
  modes: ANY_MODE,
  add({ random, params }) {
    const places = random.pick([['submit'], ['after_submit'], ['submit', 'after_submit']] as const);
    for (const place of places) {
      params.custom_text = { ...params.custom_text, [place]: { message: remark(random) } };
    }
  },
};

export const FORM_FEATURES: readonly Feature[] = [
  BUTTON_TEXT,
  {
    name: 'locale',
    modes: ANY_MODE,
    add({ random, params }) {
      params.locale = random.pick(['de', 'fr', 'ja', 'ko', 'zh']);
    },
  },
  {
    name: 'submit type',
    modes: SELLING,
    add({ random, params }) {
      params.submit_type = params.mode === 'payment' && oneIn(random, 2) ? 'book' : 'donate';
    },
  },
  {
    name: 'email',
    modes: ANY_MODE,
    add({ random, params }) {
      params.customer_email = emailAddress(random);
    },
  },
  {
    name: 'phone',
    modes: SELLING,
    add({ params }) {
      params.phone_number_collection = { enabled: true };
    },
  },
  {
    name: 'billing address',
    modes: ANY_MODE,
    add({ params }) {
      params.billing_address_collection = 'required';
    },
  },
  {
    name: 'tax id',
    modes: SELLING,
    add({ random, params }) {
      params.tax_id_collection = { enabled: true, ...(oneIn(random, 2) && { required: 'if_supported' }) };
    },
  },
  {
    name: 'marketing consent',
    modes: SELLING,
    add({ params }) {
      params.consent_collection = { ...params.consent_collection, promotions: 'auto' };
    },
  },
  {
    name: 'terms',
    modes: ANY_MODE,
    add({ random, params }) {
      params.consent_collection = { ...params.consent_collection, terms_of_service: 'required' };
      if (oneIn(random, 2)) return;
      const text = { message: termsSentence(random) };
      params.custom_text = { ...params.custom_text, terms_of_service_acceptance: text };
    },
  },
];
