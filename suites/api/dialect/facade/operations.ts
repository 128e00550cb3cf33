// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Result } from '../choices/responses.js';
import type { Operation } from '../choices/routes.js';
import type { TestCard } from '../choices/vocabulary.js';
import type { Dialect } from '../dialect.js';
import type { Fields } from '../fields.js';
import type { Ids } from '../ids.js';
import type { Charge, Customer, Intent, Records, Refund } from '../records.js';
import { Refusal } from '../wire.js';
import { type Account, Decline } from './account.js';

export interface Call {
  dialect: Dialect;
  ids: Ids;
  records: Records;
  account: Account;
  /** The id in the URL, where the route has one. */
  id: string;
  /** The body of a POST, or the query of a GET. */
  fields: Fields;
}

const SIMULATOR_TOKENS: Record<TestCard, string> = {
  visa: 'tok_visa',
  mastercard: 'tok_mastercard',
  declined: 'tok_chargeDeclined',
};

function readSource({ dialect, fields }: Call): string {
  const { field, testToken } = dialect.vocabulary;
  const given = fields.text(field.source);
  const card = (Object.keys(testToken) as TestCard[]).find((name) => testToken[name] === given);
  if (!card) throw new Refusal('invalid', `${field.source} is not a known card token.`);
  return SIMULATOR_TOKENS[card];
}

function createCharge(call: Call): Result {
  const { dialect, records, account, fields } = call;
  const { amountMinor, currency } = dialect.money.read(fields);
  const source = readSource(call);
  const capture = dialect.quirks.every((quirk) => quirk.captures?.(fields) ?? true);
  fields.refuseUnknown();
  try {
    const parameters = { amount: amountMinor, currency, source, capture };
    return { payload: records.charge(account.call<Charge>('POST', '/v1/charges', parameters)) };
  } catch (error) {
    if (!(error instanceof Decline && dialect.responses.declineIsResource)) throw error;
    return { payload: records.charge(account.call<Charge>('GET', `/v1/charges/${error.chargeId}`)) };
  }
}

function getCharge({ ids, records, account, id, fields }: Call): Result {
  fields.refuseUnknown();
  return { payload: records.charge(account.call<Charge>('GET', `/v1/charges/${ids.resolve('charge', id)}`)) };
}

function listCharges({ dialect, ids, records, account, fields }: Call): Result {
  const charges = account.allCharges();
  const page = dialect.paging.page(
    fields,
    charges.map((charge) => ids.show(charge.id)),
    charges.map((charge) => records.charge(charge)),
  );
  fields.refuseUnknown();
  return page;
}

function createRefund({ dialect, ids, records, account, id, fields }: Call): Result {
  const { routes, money, quirks, vocabulary } = dialect;
  const publicId = routes.nestedRefunds ? id : fields.text(vocabulary.field.charge);
  const sum = money.isGiven(fields) ? money.read(fields) : undefined;
  for (const quirk of quirks) quirk.checkRefund?.(fields, sum !== undefined);
  fields.refuseUnknown();

  const charge = account.call<Charge>('GET', `/v1/charges/${ids.resolve('charge', publicId)}`);
  if (!charge.captured) throw new Refusal('invalid', `No money was taken by this ${vocabulary.noun.charge}.`);
  if (sum && sum.currency !== charge.currency) {
    throw new Refusal('invalid', `The currency must be that of the ${vocabulary.noun.charge}.`);
  }
  const parameters = { charge: charge.id, ...(sum && { amount: sum.amountMinor }) };
  return { payload: records.refund(account.call<Refund>('POST', '/v1/refunds', parameters)) };
}

function createCustomer({ dialect, records, account, fields }: Call): Result {
  const { field } = dialect.vocabulary;
  const parameters = { email: fields.text(field.email), name: fields.text(field.name) };
  fields.refuseUnknown();
  return { payload: records.customer(account.call<Customer>('POST', '/v1/customers', parameters)) };
}

function getCustomer({ dialect, ids, records, account, id, fields }: Call): Result {
  fields.refuseUnknown();
  const customer = account.call<Customer>('GET', `/v1/customers/${ids.resolve('customer', id)}`);
  if (customer.deleted)
    throw new Refusal('notFound', `This ${dialect.vocabulary.noun.customer} was removed.`);
  return { payload: records.customer(customer) };
}

function createIntent({ dialect, ids, records, account, fields }: Call): Result {
  const { field } = dialect.vocabulary;
  const { amountMinor, currency } = dialect.money.read(fields);
  const customer = fields.has(field.customer)
    ? ids.resolve('customer', fields.text(field.customer))
    : undefined;
  fields.refuseUnknown();
  const parameters = { amount: amountMinor, currency, ...(customer !== undefined && { customer }) };
  return { payload: records.intent(account.call<Intent>('POST', '/v1/payment_intents', parameters)) };
}

function getIntent({ ids, records, account, id, fields }: Call): Result {
  fields.refuseUnknown();
  const intent = account.call<Intent>('GET', `/v1/payment_intents/${ids.resolve('intent', id)}`);
  return { payload: records.intent(intent) };
}

/** Each refuses unknown fields before it changes anything. */
export const OPERATIONS: Record<Operation, (call: Call) => Result> = {
  createCharge,
  getCharge,
  listCharges,
  createRefund,
  createCustomer,
  getCustomer,
  createIntent,
  getIntent,
};
