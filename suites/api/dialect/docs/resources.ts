// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Route } from '../choices/routes.js';
import { capitalise } from '../choices/vocabulary.js';
import { code, paragraphs, table } from '../markdown.js';
import { CHARGE, CUSTOMER, INTENT, REFUND } from './examples.js';
import { inPassing, type Page } from './page.js';

const COMMON_RULES =
  'The examples leave out common headers: see [Authentication](/authentication), [Requests and responses](/requests) and [Errors](/errors).';

function endpoint(title: string, route: Route): string {
  return paragraphs(`## ${title}`, code(`${route.method} ${route.template}`));
}

function fieldTable(rows: string[][]): string {
  return table(['Field', 'Meaning'], rows);
}

export const chargesPage: Page = (dialect, examples) => {
  const { vocabulary, money, routes, quirks } = dialect;
  const { noun, field, status, testToken } = vocabulary;
  // The example sends only the fields in the table, so its answer is what such a request really gets.
  const created = { ...CHARGE, captured: !quirks.some((quirk) => quirk.captures) };
  const fields = {
    ...money.write({ amountMinor: CHARGE.amount, currency: CHARGE.currency }),
    [field.source]: testToken.visa,
  };
  return paragraphs(
    `# ${capitalise(noun.charge)}s (charges)`,
    `A ${noun.charge} is a charge to a card. ${COMMON_RULES}`,
    endpoint(`Create a ${noun.charge}`, routes.table.createCharge),
    'These fields are required:',
    fieldTable([
      ...money.rows('How much to charge.'),
      [code(field.source), 'The source of the money: a card token.'],
    ]),
    examples.exchange(
      { route: routes.table.createCharge, fields },
      { payload: examples.records.charge(created) },
    ),
    '## Status',
    inPassing(
      dialect,
      'charges',
      `${code(field.status)} is ${code(status.captured)} when the money has been captured, ${code(status.authorised)} \
when it is only authorised and nothing has been taken, and ${code(status.failed)} when the card was [declined](/errors).`,
    ),
    endpoint(`Retrieve a ${noun.charge}`, routes.table.getCharge),
    `${code(field.refunded)} is the amount refunded so far. A refund changes neither ${code(field.amount)} nor ${code(field.status)}.`,
    examples.exchange(
      { route: routes.table.getCharge, id: CHARGE.id },
      { payload: examples.records.charge({ ...CHARGE, amount_refunded: REFUND.amount }) },
    ),
    endpoint(`List ${noun.charge}s`, routes.table.listCharges),
    `Lists every ${noun.charge} of your account, whatever its status. [Pagination](/pagination) has the parameters and an example.`,
  );
};

export const refundsPage: Page = (dialect, examples) => {
  const { vocabulary, money, routes, quirks } = dialect;
  const { noun, field } = vocabulary;
  const route = routes.table.createRefund;
  const sum = money.write({ amountMinor: REFUND.amount, currency: REFUND.currency });
  const fields = routes.nestedRefunds ? sum : { [field.charge]: examples.ids.show(CHARGE.id), ...sum };
  const chargeRows = routes.nestedRefunds
    ? []
    : [[code(field.charge), `The id of the ${noun.charge}. Required.`]];
  const limits = `A ${noun.charge} can have any number of partial refunds, until they add up to its amount. A request \
for more than is left is refused.`;
  const byDefault = quirks.some((quirk) => quirk.checkRefund)
    ? ''
    : ' For a full refund of all that is left, leave out the amount and its currency.';
  return paragraphs(
    `# ${capitalise(noun.refund)}s (refunds)`,
    `A ${noun.refund} is a refund: it gives back money that a ${noun.charge} has captured, at once. ${COMMON_RULES}`,
    endpoint(`Create a ${noun.refund}`, route),
    routes.nestedRefunds ? `${code('{id}')} is the id of the ${noun.charge}.` : '',
    fieldTable([...chargeRows, ...money.rows('How much to give back.')]),
    `An amount needs its currency here too, which must be that of the ${noun.charge}. In the result, \
${code(field.charge)} is the id of the ${noun.charge}.`,
    examples.exchange({ route, id: CHARGE.id, fields }, { payload: examples.records.refund(REFUND) }),
    '## Limits',
    inPassing(dialect, 'refunds', limits + byDefault),
  );
};

export const customersPage: Page = ({ vocabulary: { noun, field }, routes }, examples) => {
  const result = { payload: examples.records.customer(CUSTOMER) };
  const fields = { [field.email]: CUSTOMER.email, [field.name]: CUSTOMER.name };
  return paragraphs(
    `# ${capitalise(noun.customer)}s (customers)`,
    `A ${noun.customer} is a customer of yours. ${COMMON_RULES}`,
    endpoint(`Create a ${noun.customer}`, routes.table.createCustomer),
    'Both fields are required:',
    fieldTable([
      [code(field.email), 'An email address. It need not be unique.'],
      [code(field.name), 'A name, in any script.'],
    ]),
    examples.exchange({ route: routes.table.createCustomer, fields }, result),
    endpoint(`Retrieve a ${noun.customer}`, routes.table.getCustomer),
    examples.exchange({ route: routes.table.getCustomer, id: CUSTOMER.id }, result),
  );
};

export const intentsPage: Page = ({ vocabulary: { noun, field, status }, money, routes }, examples) => {
  const result = { payload: examples.records.intent(INTENT) };
  const fields = {
    ...money.write({ amountMinor: INTENT.amount, currency: INTENT.currency }),
    [field.customer]: examples.ids.show(CUSTOMER.id),
  };
  return paragraphs(
    `# ${capitalise(noun.intent)}s (payment intents)`,
    `A ${noun.intent} is a payment intent: a sum that you mean to take later. Creating one moves no money. Its \
${code(field.status)} is ${code(status.open)} until it is paid, and then ${code(status.paid)}. ${COMMON_RULES}`,
    endpoint(`Create a ${noun.intent}`, routes.table.createIntent),
    'The amount and its currency are required.',
    fieldTable([
      ...money.rows('How much is to be paid.'),
      [
        code(field.customer),
        `Optional: the id of a ${noun.customer}. Without one, it is ${code('null')} in the result.`,
      ],
    ]),
    examples.exchange({ route: routes.table.createIntent, fields }, result),
    endpoint(`Retrieve a ${noun.intent}`, routes.table.getIntent),
    examples.exchange({ route: routes.table.getIntent, id: INTENT.id }, result),
  );
};
