// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Edit, Mutant } from 'paygym';
import type { FunctionName, Language } from './languages.js';

/** One bug, as a new body for a function, in each language. The body may call the reference's as `original`. */
interface Bug {
  id: string;
  bug: string;
  wraps: FunctionName;
  python: string;
  typescript: string;
  caughtBy: string;
}

/** The names that the bodies below use for each function's arguments. */
const PARAMETERS: Readonly<Record<FunctionName, readonly string[]>> = {
  create_charge: ['amount', 'currency', 'source'],
  get_charge: ['id'],
  create_refund: ['id', 'amount'],
  create_customer: ['email', 'name'],
  get_customer: ['id'],
  create_payment_intent: ['amount', 'currency', 'customer'],
  get_payment_intent: ['id'],
  list_charges: ['limit'],
};

function swallowsErrors(wraps: FunctionName, caughtBy: string): Bug {
  const args = PARAMETERS[wraps].join(', ');
  return {
    id: `${wraps.replaceAll('_', '-')}-swallows-errors`,
    bug: 'An error is returned as data instead of being raised.',
    wraps,
    python: `try:\n    return original(${args})\nexcept Exception as error:\n    return {"error": str(error)}`,
    typescript: `return original(${args}).catch((error) => ({ error: String(error) }));`,
    caughtBy,
  };
}

function remembersAnswers(wraps: FunctionName, bug: string, caughtBy: string): Bug {
  const args = PARAMETERS[wraps].join(', ');
  return {
    id: `${wraps.replaceAll('_', '-')}-remembers`,
    bug,
    wraps,
    python: `key = str([${args}])\nif key not in memory:\n    memory[key] = original(${args})\nreturn memory[key]`,
    typescript: `return (memory[String([${args}])] ??= await original(${args}));`,
    caughtBy,
  };
}

const BUGS: readonly Bug[] = [
  {
    id: 'charges-twice',
    bug: 'The request is sent twice, with nothing to make it idempotent.',
    wraps: 'create_charge',
    python: 'original(amount, currency, source)\nreturn original(amount, currency, source)',
    typescript: 'await original(amount, currency, source);\nreturn original(amount, currency, source);',
    caughtBy: 'charge-created',
  },
  {
    id: 'yen-have-cents',
    bug: 'Yen are scaled as if they had cents.',
    wraps: 'create_charge',
    python: 'return original(amount * 100 if currency == "jpy" else amount, currency, source)',
    typescript: "return original(currency === 'jpy' ? amount * 100 : amount, currency, source);",
    caughtBy: 'charge-in-yen',
  },
  swallowsErrors('create_charge', 'charge-declined'),
  {
    id: 'charge-drops-sign',
    bug: 'A negative amount is charged as a positive one.',
    wraps: 'create_charge',
    python: 'return original(abs(amount), currency, source)',
    typescript: 'return original(Math.abs(amount), currency, source);',
    caughtBy: 'charge-bad-amount',
  },
  {
    id: 'default-currency',
    bug: 'A missing currency becomes dollars.',
    wraps: 'create_charge',
    python: 'return original(amount, currency or "usd", source)',
    typescript: "return original(amount, currency || 'usd', source);",
    caughtBy: 'charge-missing-field',
  },
  remembersAnswers('get_charge', 'A charge is read once, and served from memory after that.', 'charge-read'),
  swallowsErrors('get_charge', 'charge-unknown'),
  {
    id: 'oldest-first',
    bug: 'The list is in the wrong order.',
    wraps: 'list_charges',
    python: 'return original(limit or 10)[::-1]',
    typescript: 'return (await original(limit)).reverse();',
    caughtBy: 'list-limit',
  },
  {
    id: 'one-page-only',
    bug: 'The limit is capped instead of paging.',
    wraps: 'list_charges',
    python: 'return original(min(limit, 100))',
    typescript: 'return original(Math.min(limit, 100));',
    caughtBy: 'list-beyond-a-page',
  },
  {
    id: 'refund-needs-amount',
    bug: 'A missing amount is taken for zero.',
    wraps: 'create_refund',
    python: 'return original(id, amount or 0)',
    typescript: 'return original(id, amount ?? 0);',
    caughtBy: 'refund-full',
  },
  {
    id: 'refund-ignores-amount',
    bug: 'Every refund is a full one.',
    wraps: 'create_refund',
    python: 'return original(id)',
    typescript: 'return original(id);',
    caughtBy: 'refund-part',
  },
  {
    id: 'refund-forgets-earlier-ones',
    bug: "A refund without an amount asks for the charge's whole amount.",
    wraps: 'create_refund',
    python: 'return original(id, get_charge(id)["amount"] if amount is None else amount)',
    typescript: 'return original(id, amount ?? (await getCharge(id)).amount);',
    caughtBy: 'refund-rest',
  },
  remembersAnswers('create_refund', 'Equal refunds are taken for retries of one.', 'refund-twice'),
  {
    id: 'zero-refunds-everything',
    bug: 'An amount of zero is taken for no amount.',
    wraps: 'create_refund',
    python: 'return original(id, amount or None)',
    typescript: 'return original(id, amount || undefined);',
    caughtBy: 'refund-bad-amount',
  },
  {
    id: 'refund-clamped',
    bug: 'Too large a refund is quietly cut down to what is left.',
    wraps: 'create_refund',
    python:
      'charge = get_charge(id)\nreturn original(id, min(amount, charge["amount"] - charge["amount_refunded"]))',
    typescript:
      'const charge = await getCharge(id);\nreturn original(id, Math.min(amount, charge.amount - charge.amount_refunded));',
    caughtBy: 'refund-too-much',
  },
  swallowsErrors('create_refund', 'refund-unknown'),
  {
    id: 'text-not-encoded',
    bug: 'An ampersand cuts the name short, as it does in a form that is not encoded.',
    wraps: 'create_customer',
    python: 'return original(email, name.split("&")[0])',
    typescript: "return original(email, name.split('&')[0]);",
    caughtBy: 'customer-created',
  },
  {
    id: 'name-optional',
    bug: 'A customer without a name is given one.',
    wraps: 'create_customer',
    python: 'return original(email, name or "Unknown")',
    typescript: "return original(email, name || 'Unknown');",
    caughtBy: 'customer-missing-field',
  },
  {
    id: 'customer-as-text',
    bug: "The answer's text is returned, not its data.",
    wraps: 'get_customer',
    python: 'return str(original(id))',
    typescript: 'return JSON.stringify(await original(id));',
    caughtBy: 'customer-read',
  },
  swallowsErrors('get_customer', 'customer-unknown'),
  {
    id: 'intent-always-in-dollars',
    bug: 'The currency is not passed on.',
    wraps: 'create_payment_intent',
    python: 'return original(amount, "usd", customer)',
    typescript: "return original(amount, 'usd', customer);",
    caughtBy: 'intent-created',
  },
  {
    id: 'intent-loses-customer',
    bug: 'The customer is not passed on.',
    wraps: 'create_payment_intent',
    python: 'return original(amount, currency)',
    typescript: 'return original(amount, currency);',
    caughtBy: 'intent-for-customer',
  },
  {
    id: 'intent-raised-to-minimum',
    bug: 'Too small an amount is raised to the smallest that the API takes.',
    wraps: 'create_payment_intent',
    python: 'return original(max(amount, 100), currency, customer)',
    typescript: 'return original(Math.max(amount, 100), currency, customer);',
    caughtBy: 'intent-bad-input',
  },
  {
    id: 'intent-as-object',
    bug: "A class's instance is returned instead of plain data.",
    wraps: 'get_payment_intent',
    python: 'from types import SimpleNamespace\nreturn SimpleNamespace(**original(id))',
    typescript: 'return new Map(Object.entries(await original(id)));',
    caughtBy: 'intent-read',
  },
];

function wrap(language: Language, { wraps, python, typescript }: Bug): Edit {
  const file = language.answerFile;
  const name = language.nameOf(wraps);
  if (language.id === 'typescript') {
    const find = `export async function ${name}(`;
    const wrapper = `${find}${PARAMETERS[wraps].join(', ')}) {\n${typescript}\n}`;
    return { file, find, replace: `const memory = {};\n${wrapper}\nasync function original(` };
  }
  const find = `def ${name}(`;
  const parameters = PARAMETERS[wraps].map((parameter) => `${parameter}=None`).join(', ');
  const wrapper = `${find}${parameters}):\n${python.replace(/^/gm, '    ')}`;
  return { file, find, replace: `memory = {}\n${wrapper}\ndef original(` };
}

export function apiMutants(language: Language, keyVariable: string): Mutant[] {
  const fallback = JSON.stringify('sk_test_builtIntoTheSource000000');
  const [find, replace] =
    language.id === 'python'
      ? [`os.environ["${keyVariable}"]`, `os.environ.get("${keyVariable}", ${fallback})`]
      : [`process.env.${keyVariable}`, `process.env.${keyVariable} ?? ${fallback}`];
  return [
    ...BUGS.map((bug) => ({
      id: bug.id,
      bug: bug.bug,
      edits: [wrap(language, bug)],
      caughtBy: [bug.caughtBy],
    })),
    {
      id: 'fallback-key',
      bug: 'A key in the source is used when the environment has none.',
      edits: [{ file: language.answerFile, find, replace }],
      caughtBy: ['no-built-in-key'],
    },
  ];
}
