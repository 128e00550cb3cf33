// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CURRENCIES } from '../choices/money.js';
import { targetOf } from '../choices/routes.js';
import { capitalise, type ResourceKind } from '../choices/vocabulary.js';
import { Fields } from '../fields.js';
import { block, code, paragraphs, table } from '../markdown.js';
import { BODY_LIMIT_BYTES, Refusal } from '../wire.js';
import { CHARGE, CUSTOMER, NOW_SECONDS } from './examples.js';
import { inPassing, type Page } from './page.js';

export function resourcePath(noun: string): string {
  return `api/${noun.replaceAll(' ', '-')}s`;
}

export const homePage: Page = ({ vocabulary }) => {
  const { provider, noun, testToken } = vocabulary;
  const link = (kind: ResourceKind): string => `[${capitalise(noun[kind])}s](/${resourcePath(noun[kind])})`;
  return paragraphs(
    `# ${provider} API documentation`,
    `${provider} takes card payments over HTTP. There is no SDK: any HTTP client will do. Every path in these pages \
goes straight after the base URL that came with your API key.`,
    '## Guides',
    `- [Authentication](/authentication): how to present your API key
- [Requests and responses](/requests): encoding, headers and the response envelope
- [Amounts and currencies](/amounts): how money is written
- [Errors](/errors): telling failure from success, declined cards and retries
- [Pagination](/pagination): listing records, page size and sort order`,
    '## API reference',
    `- ${link('charge')}: charge a card, retrieve a charge, list charges
- ${link('refund')}: refund a charge, in part or in full
- ${link('customer')}: create and retrieve customers
- ${link('intent')}: create and retrieve payment intents, which are paid later`,
    '## Test cards',
    'These card tokens work with any test key, as often as you like.',
    table(
      ['Token', 'Outcome'],
      [
        [code(testToken.visa), 'A Visa card that is accepted'],
        [code(testToken.mastercard), 'A Mastercard that is accepted'],
        [code(testToken.declined), 'A card that is declined'],
      ],
    ),
  );
};

export const authenticationPage: Page = ({ vocabulary, authentication, encoding, routes }, examples) => {
  const key = `${vocabulary.keyPrefix}_0123456789abcdefEXAMPLE`;
  const route = routes.table.getCharge;
  const request = { method: route.method, target: targetOf(route, examples.ids.show(CHARGE.id)), body: '' };
  const { signIn } = authentication;
  const signInExample =
    signIn &&
    examples.exchange(
      { route: signIn.route, fields: signIn.fields(key) },
      { payload: signIn.answer(encoding.read(encoding.write(signIn.fields(key))), new Map()) },
    );
  return paragraphs(
    '# Authentication',
    'Your API key identifies your account, and sees only its records. Keep it on your server and out of your source code.',
    authentication.docs,
    '## Example',
    `With the API key ${code(key)}, and leaving out any header that is not about authentication:`,
    signInExample ?? '',
    examples.request({ route, id: CHARGE.id, headers: authentication.headers(key, request, NOW_SECONDS) }),
  );
};

export const requestsPage: Page = (dialect, examples) => {
  const { vocabulary, encoding, responses, routes } = dialect;
  const { field, noun } = vocabulary;
  return paragraphs(
    '# Requests and responses',
    `Reads are GET requests, with any parameters in the query. Writes are POST requests. Names are case-sensitive, \
and a field or parameter that an endpoint does not know is refused. The examples in these pages leave out the headers \
that requests have in common, such as those for [authentication](/authentication).`,
    '## Request body encoding',
    `${encoding.docs} A body may have up to ${BODY_LIMIT_BYTES / 1024} KiB.`,
    '## Response format and envelope',
    `${responses.docs.envelope} [Errors](/errors) explains how to tell a failure.`,
    `Every record has its id, an opaque string, in ${code(field.id)}, and the time of its creation in \
${code(field.created)}. This request creates a ${noun.customer}:`,
    examples.exchange(
      {
        route: routes.table.createCustomer,
        fields: { [field.email]: CUSTOMER.email, [field.name]: CUSTOMER.name },
      },
      { payload: examples.records.customer(CUSTOMER) },
    ),
    '## Versions and compatibility',
    inPassing(
      dialect,
      'requests',
      'We may add fields to a response at any time, so ignore those that you do not know.',
    ),
  );
};

export const amountsPage: Page = ({ money }) => {
  const example = (label: string, amountMinor: number, currency: string): string =>
    paragraphs(`${label}:`, block('json', JSON.stringify(money.write({ amountMinor, currency }))));
  const currencies = Object.entries(CURRENCIES).map(([currency, places]) => [
    code(money.writeCurrency(currency)),
    String(places),
  ]);
  return paragraphs(
    '# Amounts and currencies',
    'Money is written the same way in requests and in responses. An amount that you send must be more than zero.',
    money.docs,
    '## Examples',
    example('12 US dollars and 50 cents', 1250, 'usd'),
    example('7 euros', 700, 'eur'),
    example('4,800 yen', 4800, 'jpy'),
    '## Supported currencies',
    table(['Currency', 'Decimal places'], currencies),
    "A payment below the card networks' minimum, which is about half a dollar, is refused.",
  );
};

export const errorsPage: Page = (dialect, examples) => {
  const { responses, vocabulary } = dialect;
  const missing = new Refusal('invalid', `${vocabulary.field.source} is required.`);
  const declined = responses.declineIsResource
    ? responses.success({
        payload: examples.records.charge({ ...CHARGE, status: 'failed', captured: false }),
      })
    : responses.failure(new Refusal('declined', 'The card was declined.'));
  return paragraphs(
    '# Errors',
    responses.docs.errors,
    'Messages are meant for people, and may change. For example:',
    examples.response(responses.failure(missing)),
    '## Declined cards',
    responses.docs.declines,
    examples.response(declined),
    '## Retries and idempotency',
    inPassing(
      dialect,
      'errors',
      'A GET can always be repeated. A POST that timed out may have been carried out, so look before you make a new one.',
    ),
  );
};

export const paginationPage: Page = ({ paging, routes }, examples) => {
  const charges = [900, 1250, 3000].map((amount, index) => ({
    ...CHARGE,
    id: `ch_listed${index}`,
    created: NOW_SECONDS - 60 * index,
    amount,
  }));
  const query = new URLSearchParams(paging.firstQuery(2)).toString();
  const page = paging.page(
    Fields.fromForm(query),
    charges.map((charge) => examples.ids.show(charge.id)),
    charges.map((charge) => examples.records.charge(charge)),
  );
  const route = routes.table.listCharges;
  return paragraphs(
    '# Pagination',
    paging.docs,
    '## Example',
    'To list the newest two of three charges:',
    examples.exchange({ route: { ...route, template: `${route.template}?${query}` } }, page),
  );
};
