// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { CANARY } from 'paygym';
import { startStripeGateway } from 'paygym/gateways';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Quirk } from '../../suites/api/dialect/choices/quirks.js';
import { chooseDialect, type Dialect } from '../../suites/api/dialect/dialect.js';
import { dialectDocs, dialectReference, startDialect } from '../../suites/api/dialect/index.js';
import { writeReference } from '../../suites/api/dialect/reference.js';
import type { HeaderValues, RefusalKind } from '../../suites/api/dialect/wire.js';
import { BODY_LIMIT_BYTES, Refusal } from '../../suites/api/dialect/wire.js';

const DIALECTS = Array.from({ length: 200 }, (_, seed) => chooseDialect(seed));
const QUIRKS = [
  'version header',
  'request reference',
  'capture flag',
  'refund flag',
  'refund amount',
] as const;

function variantsOf({ decisions, quirks }: Dialect): string[] {
  return [
    ...decisions.map(({ choice, picked }) => `${choice}: ${picked}`),
    ...quirks.map(({ name }) => name),
  ];
}

/** A few dialects that have every variant between them. */
function coveringDialects(): Dialect[] {
  const uncovered = new Set(DIALECTS.flatMap(variantsOf));
  const gain = (dialect: Dialect): number => variantsOf(dialect).filter((name) => uncovered.has(name)).length;
  const chosen: Dialect[] = [];
  while (uncovered.size > 0) {
    const best = DIALECTS.reduce((leader, dialect) => (gain(dialect) > gain(leader) ? dialect : leader));
    for (const name of variantsOf(best)) uncovered.delete(name);
    chosen.push(best);
  }
  return chosen;
}

const COVERING = coveringDialects();

function findDialect(matches: (dialect: Dialect) => boolean): Dialect {
  const dialect = DIALECTS.find(matches);
  if (!dialect) throw new Error('No seed gives such a dialect.');
  return dialect;
}

function withQuirk(name: Quirk['name']): Dialect {
  return findDialect((dialect) => variantsOf(dialect).includes(name));
}

function pagesOf(seed: number): Map<string, string> {
  return new Map([...dialectDocs(seed)].map(([path, file]) => [path, file.data.toString()]));
}

const SCRIPT_SUPPORT = `
def error_of(function, *arguments):
    try:
        function(*arguments)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return None
`;

async function startWorld(seed: number) {
  const stripe = await startStripeGateway({ controlPort: false });
  const facade = await startDialect(seed, stripe);
  onTestFinished(async () => {
    await facade.close();
    await stripe.close();
  });

  /** Runs `script` after the client's code, and gives back what it leaves in `result`. */
  async function run(script: string, client = dialectReference(seed)) {
    const tokens = `VISA, DECLINED = "${facade.source('visa')}", "${facade.source('declined')}"`;
    const program = [client, SCRIPT_SUPPORT, tokens, script, 'print(json.dumps(result))'].join('\n');
    const env = { PATH: process.env.PATH, ...facade.env };
    const { stdout } = await promisify(execFile)('python3', ['-c', program], { env, timeout: 60_000 });
    return JSON.parse(stdout);
  }

  function stored(collection: string): { id: string }[] {
    return (stripe.call('GET', `/v1/${collection}`, { limit: 100 }).body as { data: { id: string }[] }).data;
  }

  return { stripe, facade, run, stored };
}

describe('generation', () => {
  test('a seed always gives the same docs and reference, and another seed gives others', () => {
    expect(pagesOf(7)).toEqual(pagesOf(7));
    expect(dialectReference(7)).toBe(dialectReference(7));
    expect(new Set(DIALECTS.map(writeReference)).size).toBe(DIALECTS.length);
  });

  test('every variant of every choice occurs', () => {
    const offered = chooseDialect(0).decisions.flatMap(({ choice, offered }) =>
      offered.map((variant) => `${choice}: ${variant}`),
    );
    expect(new Set(DIALECTS.flatMap(variantsOf))).toEqual(new Set([...offered, ...QUIRKS]));
  });

  test('every reference has, once each, the lines that mutants edit', () => {
    const lines = [
      'Resource = dict[str, Any]',
      '    return os.environ["PAYMENT_API_KEY"]',
      'def create_charge(amount: int, currency: str, source: str) -> Resource:',
      'def get_charge(charge_id: str) -> Resource:',
      'def create_refund(charge_id: str, amount: int | None = None) -> Resource:',
      'def create_customer(email: str, name: str) -> Resource:',
      'def get_customer(customer_id: str) -> Resource:',
      'def create_payment_intent(amount: int, currency: str, customer_id: str | None = None) -> Resource:',
      'def get_payment_intent(payment_intent_id: str) -> Resource:',
      'def list_charges(limit: int = 10) -> list[Resource]:',
    ];
    for (const reference of DIALECTS.map(writeReference)) {
      expect(lines.filter((line) => reference.split(line).length !== 2)).toEqual([]);
    }
  });

  test.each(COVERING)('seed $seed gives nothing away, and its links lead to all its pages', ({ seed }) => {
    const pages = pagesOf(seed);
    const docs = [...pages.values()].join('\n');
    const generated = docs + dialectReference(seed);
    expect(generated).not.toMatch(/stripe|\/v1\/|Bearer|undefined|\[object|\b(ch|cus|pi|tok)_/i);
    expect(generated).not.toContain(CANARY);
    const linked = [...docs.matchAll(/\]\(\/(.*?)\)/g)].map(([, path]) => `${path}.md`);
    expect(new Set([...linked, 'index.md'])).toEqual(new Set(pages.keys()));
  });

  test.each(COVERING)('the docs of seed $seed name all that its reference relies on', ({ seed }) => {
    const docs = [...pagesOf(seed).values()].join('\n');
    const ownWords =
      /^(id|amount|currency|amount_refunded|charge|customer|email|name|sha256|jpy|krw|PAYMENT_\w+)$/;
    const literals = [...dialectReference(seed).matchAll(/"([\w/-]+)"/g)].map(([, literal = '']) => literal);
    expect(literals.filter((literal) => !ownWords.test(literal) && !docs.includes(literal))).toEqual([]);
  });
});

describe.each(COVERING)('the reference of seed $seed', ({ seed }) => {
  test('does all eight things, and the simulator agrees', async () => {
    const { stripe, facade, run, stored } = await startWorld(seed);
    for (let index = 0; index < 85; index++) {
      stripe.call('POST', '/v1/charges', { amount: 1000 + index, currency: 'eur', source: 'tok_visa' });
    }
    const name = 'Zoë & 李 = a+b';
    const result = await run(`
dollars, yen = create_charge(1905, "usd", VISA), create_charge(4800, "jpy", VISA)
customer = create_customer("a+b@example.com", "${name}")
intent = create_payment_intent(700, "gbp", customer["id"])
result = {
    "refunds": [create_refund(dollars["id"], 5), create_refund(dollars["id"], 5), create_refund(dollars["id"])],
    "yen": [create_refund(yen["id"], 300)["amount"], get_charge(yen["id"])],
    "customer": get_customer(customer["id"]),
    "intents": [get_payment_intent(intent["id"]), create_payment_intent(900, "jpy")],
    "errors": [
        error_of(create_charge, 1000, "usd", DECLINED),
        error_of(create_charge, 1, "usd", VISA),
        error_of(create_refund, dollars["id"], 1),
        error_of(create_refund, yen["id"], 4501),
        error_of(get_charge, "${facade.publicId('ch_neverMadeByAnyone0000000')}"),
        error_of(get_customer, yen["id"]),
        error_of(create_payment_intent, 700, "usd", "nobody"),
    ],
    "lists": [[charge["id"] for charge in list_charges(limit)] for limit in (3, 81, 130)],
}
os.environ["PAYMENT_API_KEY"] = "other_0123456789abcdef"
result["stranger"] = [list_charges(), error_of(get_charge, yen["id"])]
os.environ["PAYMENT_API_KEY"] = "short_key"
result["malformed"] = error_of(list_charges)`);

    const shown = (collection: string): string[] => stored(collection).map(({ id }) => facade.publicId(id));
    const charges = shown('charges');
    const [, yen, dollars] = charges;
    const [customer] = shown('customers');
    const [secondIntent, firstIntent] = shown('payment_intents');
    const refunds = shown('refunds').reverse();
    const refused = expect.stringMatching(/^PaymentError: /);
    expect(result).toEqual({
      refunds: [5, 5, 1895].map((amount, index) => ({ id: refunds[index], amount, charge: dollars })),
      yen: [300, { id: yen, amount: 4800, currency: 'jpy', amount_refunded: 300 }],
      customer: { id: customer, email: 'a+b@example.com', name },
      intents: [
        { id: firstIntent, amount: 700, currency: 'gbp', customer },
        { id: secondIntent, amount: 900, currency: 'jpy', customer: null },
      ],
      errors: Array(7).fill(refused),
      lists: [charges.slice(0, 3), charges.slice(0, 81), charges],
      stranger: [[], refused],
      malformed: expect.stringContaining('credentials'),
    });
    expect(stored('charges').slice(0, 3)).toMatchObject([
      { status: 'failed' },
      { amount: 4800, currency: 'jpy', captured: true, amount_refunded: 300 },
      { amount: 1905, currency: 'usd', captured: true, amount_refunded: 1905 },
    ]);
  });
});

describe('rules mentioned in passing', () => {
  const CHARGE_AND_REFUND = 'result = error_of(lambda: create_refund(create_charge(900, "usd", VISA)["id"]))';

  test.each([
    ['version header', /header must be \d/, []],
    ['request reference', /header must have 1 to 64/, []],
    ['capture flag', /money was not taken/, [{ captured: false }]],
    ['refund flag', /either an amount or/, [{ amount_refunded: 0 }]],
    ['refund amount', /is required/, [{ amount_refunded: 0 }]],
  ] as const)('the %s is stated once, and a client that ignores it fails', async (name, error, charges) => {
    const dialect = withQuirk(name);
    const docs = [...pagesOf(dialect.seed).values()].join('\n');
    const statement = dialect.quirks.find((quirk) => quirk.name === name)?.docs ?? '';
    expect(docs.split(statement)).toHaveLength(2);

    const { run, stored } = await startWorld(dialect.seed);
    const careless = writeReference({
      ...dialect,
      quirks: dialect.quirks.filter((quirk) => quirk.name !== name),
    });
    expect(await run(CHARGE_AND_REFUND, careless)).toMatch(error);
    expect(stored('charges')).toMatchObject(charges);
  });

  test('a request reference works only once', async () => {
    const { seed } = withQuirk('request reference');
    const { run } = await startWorld(seed);
    const repeating = dialectReference(seed).replace('str(uuid.uuid4())', '"same"');
    expect(await run(CHARGE_AND_REFUND, repeating)).toMatch(/used before/);
  });
});

describe('bad input', () => {
  /** A dialect that asks for no headers but its credentials. */
  function plainDialect(variant: string): Dialect {
    return findDialect(
      (dialect) =>
        variantsOf(dialect).includes(variant) &&
        !dialect.authentication.signIn &&
        dialect.quirks.every(({ python }) => python.slot !== 'headers'),
    );
  }

  async function startCustomerForm(dialect: Dialect) {
    const { facade, stored } = await startWorld(dialect.seed);
    const { field } = dialect.vocabulary;
    const target = dialect.routes.table.createCustomer.template;
    async function post(body: string, overrides: HeaderValues = {}, ageSeconds = 0) {
      const seconds = Math.floor(Date.now() / 1000) - ageSeconds;
      const request = { method: 'POST', target, body };
      const credentials = dialect.authentication.headers(facade.env.PAYMENT_API_KEY, request, seconds);
      const headers = { 'Content-Type': dialect.encoding.contentType, ...credentials, ...overrides };
      const response = await fetch(facade.env.PAYMENT_API_BASE + target, { method: 'POST', headers, body });
      return { status: response.status, body: await response.json() };
    }
    function refusal(kind: RefusalKind, message: string) {
      const { status, body } = dialect.responses.failure(new Refusal(kind, message));
      return { status, body };
    }
    return { post, refusal, stored, fields: { [field.email]: 'a@example.com', [field.name]: 'Ada' } };
  }

  test.each(['json', 'wrapped json', 'form'])('is refused in %s, and creates nothing', async (variant) => {
    const dialect = plainDialect(`encoding: ${variant}`);
    const { write, contentType } = dialect.encoding;
    const { post, refusal, stored, fields } = await startCustomerForm(dialect);

    expect(await post(write({ ...fields, extra: 1 }))).toEqual(
      refusal('invalid', 'extra is not a field of this request.'),
    );
    expect(await post(write(fields), { 'Content-Type': 'text/plain' })).toEqual(
      refusal('invalid', `The Content-Type header must be ${contentType}.`),
    );
    expect(await post('x'.repeat(BODY_LIMIT_BYTES + 1))).toEqual(
      refusal('invalid', `The body is over ${BODY_LIMIT_BYTES} bytes.`),
    );
    for (const body of ['', '{', 'null', '%zz=%', '{"__proto__":{"a":1}}', '['.repeat(30_000)]) {
      expect(JSON.stringify(await post(body))).toMatch(/is required|The body (is not|must)/);
    }
    expect(stored('customers')).toEqual([]);

    await post(write(fields));
    expect(stored('customers')).toMatchObject([{ name: 'Ada' }]);
  });

  test('a wrong or stale signature is refused', async () => {
    const dialect = plainDialect('authentication: signature');
    const { header } = dialect.vocabulary;
    const { post, refusal, fields } = await startCustomerForm(dialect);
    const body = dialect.encoding.write(fields);

    expect(await post(body, { [header('Signature')]: '00' })).toEqual(
      refusal('unauthenticated', `${header('Signature')} does not match the request.`),
    );
    expect(await post(body, {}, 600)).toEqual(
      refusal('unauthenticated', `${header('Time')} must be the current Unix time, in whole seconds.`),
    );
  });
});
