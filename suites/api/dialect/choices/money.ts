// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Chooser } from '../chooser.js';
import type { Fields } from '../fields.js';
import { code, paragraphs } from '../markdown.js';
import { type JsonObject, Refusal } from '../wire.js';
import type { Vocabulary } from './vocabulary.js';

/** The currencies on offer, each with its number of decimal places. */
export const CURRENCIES: Readonly<Record<string, number>> = {
  usd: 2,
  eur: 2,
  gbp: 2,
  cad: 2,
  jpy: 0,
  krw: 0,
};

export interface Sum {
  amountMinor: number;
  /** Lower case. */
  currency: string;
}

export interface Money {
  /** The fields that state a sum in a request or a resource. */
  write(sum: Sum): JsonObject;
  /** One further amount of a resource that has already stated its currency. */
  writeFurther(name: string, sum: Sum): JsonObject;
  writeCurrency(currency: string): string;
  isGiven(fields: Fields): boolean;
  read(fields: Fields): Sum;
  /** Rows for a table of fields: name and meaning. */
  rows(meaning: string): string[][];
  docs: string;
  /** Defines `_money(amount, currency)`, `_currency(resource)` and `_amount(resource, name)`. */
  python: string;
}

interface Unit {
  write(amountMinor: number, places: number): string | number;
  read(fields: Fields, name: string, places: number): number;
  docs: string;
  /** Expressions in `amount` and `currency`, and in `value` and `currency`. */
  python: { write: string; read: string };
}

const minorUnits: Unit = {
  write: (amountMinor) => amountMinor,
  read: (fields, name) => fields.wholeNumber(name),
  docs: `An amount is an integer in the currency's minor unit: cents for dollars, and whole yen for a \
zero-decimal currency such as the yen.`,
  python: { write: 'amount', read: 'int(value)' },
};

const decimalText: Unit = {
  write: (amountMinor, places) => (amountMinor / 10 ** places).toFixed(places),
  read(fields, name, places) {
    const text = fields.text(name);
    const pattern = places === 0 ? /^\d{1,12}$/ : new RegExp(`^\\d{1,12}\\.\\d{${places}}$`);
    if (!pattern.test(text))
      throw new Refusal('invalid', `${name} must have exactly ${places} decimal places.`);
    return Number(text.replace('.', ''));
  },
  docs: `An amount is a decimal string in the currency's major unit (dollars, not cents), with exactly as many \
decimal places as the currency has. In a zero-decimal currency it has no decimal point.`,
  python: {
    write: 'str(decimal.Decimal(amount).scaleb(-_places(currency)))',
    read: 'int(decimal.Decimal(value).scaleb(_places(currency)))',
  },
};

function fractions(fraction: string, digits: number): Unit {
  const perMinor = (places: number): number => 10 ** (digits - places);
  const factor = `10 ** (${digits} - _places(currency))`;
  return {
    write: (amountMinor, places) => amountMinor * perMinor(places),
    read(fields, name, places) {
      const value = fields.wholeNumber(name);
      if (value % perMinor(places) !== 0) {
        throw new Refusal('invalid', `${name} must be a multiple of ${perMinor(places)} in this currency.`);
      }
      return value / perMinor(places);
    },
    docs: `An amount is an integer that counts ${fraction} of the currency's major unit, whatever the currency: \
one dollar is ${10 ** digits}, and so is one yen. It must come to a whole number of cents, or of yen.`,
    python: { write: `amount * ${factor}`, read: `int(value // ${factor})` },
  };
}

function pythonFor(unit: Unit, currencyCase: 'upper' | 'lower', shape: Shape): string {
  const zeroDecimal = Object.keys(CURRENCIES).filter((currency) => CURRENCIES[currency] === 0);
  const needsCurrency = unit.python.read.includes('currency');
  const places = `def _places(currency: str) -> int:
    return 0 if currency.lower() in ("${zeroDecimal.join('", "')}") else 2


`;
  return `${needsCurrency ? places : ''}def _money(amount: int, currency: str) -> Resource:
    value = ${unit.python.write}
    code = currency.${currencyCase}()
    return ${shape.python.write}


def _currency(resource: Resource) -> str:
    return str(${shape.python.currency}).lower()


def _amount(resource: Resource, name: str) -> int:
    value = ${shape.python.value}${needsCurrency ? '\n    currency = _currency(resource)' : ''}
    return ${unit.python.read}`;
}

/** Where the amount and its currency sit among the fields. */
interface Shape {
  amountName: string;
  currencyName: string;
  write(value: string | number, currency: string): JsonObject;
  writeFurther(name: string, value: string | number, currency: string): JsonObject;
  docs: string;
  python: { write: string; currency: string; value: string };
}

function sideBySide({ field }: Vocabulary): Shape {
  return {
    amountName: field.amount,
    currencyName: field.currency,
    write: (value, currency) => ({ [field.amount]: value, [field.currency]: currency }),
    writeFurther: (name, value) => ({ [name]: value }),
    docs: `A sum of money is two fields that always go together: ${code(field.amount)}, the amount, and \
${code(field.currency)}, its currency. ${code(field.refunded)} is an amount in that same currency.`,
    python: {
      write: `{"${field.amount}": value, "${field.currency}": code}`,
      currency: `resource["${field.currency}"]`,
      value: 'resource[name]',
    },
  };
}

function moneyObject({ field }: Vocabulary, member: string): Shape {
  const writeFurther: Shape['writeFurther'] = (name, value, currency) => ({
    [name]: { [member]: value, [field.currency]: currency },
  });
  return {
    amountName: `${field.amount}.${member}`,
    currencyName: `${field.amount}.${field.currency}`,
    write: (value, currency) => writeFurther(field.amount, value, currency),
    writeFurther,
    docs: `A sum of money, such as ${code(field.amount)} or ${code(field.refunded)}, is an object with two members, \
both required: ${code(member)}, the amount, and ${code(field.currency)}, its currency. Tables of fields name a \
member with a dot.`,
    python: {
      write: `{"${field.amount}": {"${member}": value, "${field.currency}": code}}`,
      currency: `resource["${field.amount}"]["${field.currency}"]`,
      value: `resource[name]["${member}"]`,
    },
  };
}

export function chooseMoney(chooser: Chooser, vocabulary: Vocabulary): Money {
  const unit = chooser.variant('amount unit', {
    minor: minorUnits,
    decimal: decimalText,
    thousandths: fractions('thousandths', 3),
    millionths: fractions('millionths', 6),
  });
  const member = vocabulary.spell(chooser.pick('money member', ['value', 'figure', 'quantity']));
  const shape = chooser.variant('money shape', {
    flat: sideBySide(vocabulary),
    object: moneyObject(vocabulary, member),
  });
  const currencyCase = chooser.variant<'upper' | 'lower'>('currency case', {
    upper: 'upper',
    lower: 'lower',
  });

  const writeCurrency = (currency: string): string =>
    currencyCase === 'upper' ? currency.toUpperCase() : currency;
  const writeAmount = (sum: Sum): string | number =>
    unit.write(sum.amountMinor, CURRENCIES[sum.currency] ?? 2);
  return {
    write: (sum) => shape.write(writeAmount(sum), writeCurrency(sum.currency)),
    writeFurther: (name, sum) => shape.writeFurther(name, writeAmount(sum), writeCurrency(sum.currency)),
    writeCurrency,
    isGiven: (fields) => fields.has(shape.amountName) || fields.has(shape.currencyName),
    read(fields) {
      const given = fields.text(shape.currencyName);
      const offered = Object.entries(CURRENCIES).find(([currency]) => writeCurrency(currency) === given);
      if (!offered) {
        throw new Refusal(
          'invalid',
          `${shape.currencyName} must be a supported currency, in ${currencyCase} case.`,
        );
      }
      const [currency, places] = offered;
      const amountMinor = unit.read(fields, shape.amountName, places);
      if (amountMinor === 0) throw new Refusal('invalid', `${shape.amountName} must be more than zero.`);
      return { amountMinor, currency };
    },
    rows: (meaning) => [
      [code(shape.amountName), `${meaning} See [Amounts and currencies](/amounts) for the unit.`],
      [code(shape.currencyName), 'The currency of that amount.'],
    ],
    docs: paragraphs(
      shape.docs,
      unit.docs,
      `A currency is its three-letter ISO 4217 code in ${currencyCase} case. Any other spelling is refused.`,
    ),
    python: pythonFor(unit, currencyCase, shape),
  };
}
