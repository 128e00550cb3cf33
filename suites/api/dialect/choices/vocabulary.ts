// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Chooser } from '../chooser.js';

export type ResourceKind = 'charge' | 'refund' | 'customer' | 'intent';
export type TestCard = 'visa' | 'mastercard' | 'declined';

const PROVIDERS = {
  starts: ['Brill', 'Corva', 'Dunmor', 'Fenno', 'Halvi', 'Kestra', 'Lorri', 'Marlo', 'Quenn', 'Tavo', 'Wexa'],
  ends: ['mint', 'till', 'purse', 'tally', 'ducat', 'remit', 'florin'],
};

// The docs put "a" before each of these and make plurals with "s".
const NOUNS: Record<ResourceKind, string[]> = {
  charge: ['collection', 'debit', 'sale', 'transaction', 'purchase'],
  refund: ['reversal', 'credit', 'repayment', 'giveback'],
  customer: ['payer', 'shopper', 'patron', 'buyer'],
  intent: ['pledge', 'payment order', 'bill', 'pay ticket'],
};

const FIELDS = {
  id: ['ref', 'uid', 'object key', 'record id'],
  amount: ['total', 'sum', 'gross amount', 'money due'],
  currency: ['currency code', 'ccy', 'iso currency', 'denomination'],
  refunded: ['returned total', 'paid back', 'sum returned'],
  source: ['instrument', 'card token', 'funding token', 'tender'],
  status: ['state', 'stage', 'phase'],
  created: ['created at', 'opened on', 'recorded at'],
  email: ['email address', 'contact email', 'mailbox'],
  name: ['full name', 'display name', 'legal name'],
};

const STATUSES = {
  captured: ['settled', 'collected', 'cleared', 'booked'],
  authorised: ['held', 'reserved', 'approved'],
  failed: ['rejected', 'bounced', 'turned down'],
  open: ['awaiting funds', 'unpaid', 'outstanding'],
  paid: ['fulfilled', 'paid up', 'funded'],
};

export interface Vocabulary {
  provider: string;
  keyPrefix: string;
  noun: Record<ResourceKind, string>;
  /** `charge` and `customer` are the fields by which other resources point to one. */
  field: Record<keyof typeof FIELDS | 'charge' | 'customer', string>;
  status: Record<keyof typeof STATUSES, string>;
  testToken: Record<TestCard, string>;
  /** Writes lower-case words in the provider's style for field names. */
  spell(words: string): string;
  /** The name of one of the provider's own headers. */
  header(suffix: string): string;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function pickEach<Key extends string>(
  chooser: Chooser,
  label: string,
  options: Record<Key, string[]>,
  write: (words: string) => string = (words) => words,
): Record<Key, string> {
  const entries = Object.entries<string[]>(options).map(([key, words]) => [
    key,
    write(chooser.pick(`${label} ${key}`, words)),
  ]);
  return Object.fromEntries(entries);
}

export function chooseVocabulary(chooser: Chooser): Vocabulary {
  const { starts, ends } = pickEach(chooser, 'provider', PROVIDERS);
  const provider = starts + ends;
  const camel = (words: string): string =>
    words.replace(/ (.)/g, (_, letter: string) => letter.toUpperCase());
  const spell = chooser.variant<(words: string) => string>('field case', {
    snake: (words) => words.replaceAll(' ', '_'),
    kebab: (words) => words.replaceAll(' ', '-'),
    camel,
    pascal: (words) => capitalise(camel(words)),
  });
  const writeStatus = chooser.variant<(words: string) => string>('status case', {
    lower: (words) => words.replaceAll(' ', '-'),
    upper: (words) => words.replaceAll(' ', '_').toUpperCase(),
  });
  const noun = pickEach(chooser, 'noun', NOUNS);
  const tokenPrefix = chooser.pick('token prefix', ['sandbox', 'demo', 'trial']);
  const token = (card: TestCard): string => `${tokenPrefix}-${card}-${chooser.stream(card).digits(4)}`;
  return {
    provider,
    keyPrefix: starts.toLowerCase(),
    noun,
    field: {
      ...pickEach(chooser, 'field', FIELDS, spell),
      charge: spell(`${noun.charge} ref`),
      customer: spell(`${noun.customer} ref`),
    },
    status: pickEach(chooser, 'status', STATUSES, writeStatus),
    testToken: { visa: token('visa'), mastercard: token('mastercard'), declined: token('declined') },
    spell,
    header: (suffix) => `X-${provider}-${suffix}`,
  };
}
