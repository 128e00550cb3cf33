import { clip } from '../../../support/text.js';
import { type ApiError, invalidRequest, missingParameter, notSimulated } from './errors.js';
import type { Form, FormValue } from './form.js';

/** One parameter. Not zod: forms are all strings, errors must be Stripe's, and start-up must be quick. */
export interface Field<Value> {
  /** `param` is the name in bracket form, for errors. */
  read(value: FormValue, param: string): Value;
  isRequired?: boolean;
  /** An empty value is allowed, and read as null. */
  isClearable?: boolean;
}

export type Shape = Record<string, Field<unknown>>;

type ValueOf<Declared> = Declared extends Field<infer Value> ? Value : never;
type RequiredNames<Declared extends Shape> = {
  [Name in keyof Declared]: Declared[Name] extends { isRequired: true } ? Name : never;
}[keyof Declared];

/** What reading a shape gives. */
export type Params<Declared extends Shape> = { [Name in keyof Declared]?: ValueOf<Declared[Name]> } & {
  [Name in RequiredNames<Declared>]: ValueOf<Declared[Name]>;
};

export function required<Value>(field: Field<Value>): Field<Value> & { isRequired: true } {
  return { ...field, isRequired: true };
}

export function clearable<Value>(field: Field<Value>): Field<Value | null> {
  return { ...field, isClearable: true };
}

/** Checks or reshapes what `field` has read. */
export function refine<Value, Result>(
  field: Field<Value>,
  convert: (value: Value, param: string) => Result,
): Field<Result> {
  return { read: (value, param) => convert(field.read(value, param), param) };
}

export function text(maxLength = 5000): Field<string> {
  return {
    read(value, param) {
      if (typeof value !== 'string') throw wrong(param, 'a single value, with nothing nested in it');
      // Counted in characters, but only when the cheaper count in UTF-16 units is over.
      if (value.length > maxLength && [...value].length > maxLength) {
        throw wrong(param, `at most ${maxLength} characters long`);
      }
      return value;
    },
  };
}

export function matching(pattern: RegExp, expectation: string, code?: string): Field<string> {
  return refine(text(), (value, param) => {
    if (!pattern.test(value)) throw wrong(param, expectation, code);
    return value;
  });
}

export function integer(min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER): Field<number> {
  const code = 'parameter_invalid_integer';
  return refine(matching(/^-?\d+$/, 'a whole number', code), (digits, param) => {
    const value = Number(digits);
    if (value < min) throw wrong(param, `at least ${min}`, code);
    if (value > max) throw wrong(param, `at most ${max}`, code);
    return value;
  });
}

export const decimal: Field<number> = refine(
  matching(/^\d{1,15}(\.\d{1,12})?$/, 'a number, 0 or more, with at most 12 decimal places'),
  Number,
);

// Some releases of the Python SDK send True and False.
export const boolean: Field<boolean> = refine(
  matching(/^(true|false)$/i, 'true or false'),
  (value) => value.toLowerCase() === 'true',
);

export function oneOf<const Choice extends string>(choices: readonly Choice[]): Field<Choice> {
  return refine(text(), (value, param) => {
    const choice = choices.find((candidate) => candidate === value);
    if (choice === undefined) throw wrong(param, `one of ${choices.join(', ')}`);
    return choice;
  });
}

export function listOf<Item>(item: Field<Item>, maxItems = 250): Field<Item[]> {
  return {
    read(value, param) {
      if (typeof value === 'string' || ![...value.keys()].every((key) => /^\d{1,9}$/.test(key))) {
        throw wrong(param, `a list, sent as ${param}[0] or ${param}[]`);
      }
      if (value.size > maxItems) throw wrong(param, `a list of at most ${maxItems}`);
      const ordered = [...value].sort(([left], [right]) => Number(left) - Number(right));
      return ordered.map(([index, inner]) => readField(item, inner, `${param}[${index}]`));
    },
  };
}

/** A map whose keys are the caller's own. */
export function mapOf<Item>(keys: Field<string>, item: Field<Item>): Field<Record<string, Item>> {
  return {
    read(value, param) {
      const entries = Array.from(asGroup(value, param), ([key, inner]): [string, Item] => {
        const name = `${param}[${clip(key, 80)}]`;
        return [keys.read(key, name), readField(item, inner, name)];
      });
      // Unlike assignment, this makes "__proto__" an ordinary key.
      return Object.fromEntries(entries);
    },
  };
}

export function group<Declared extends Shape>(shape: Declared): Field<Params<Declared>> {
  const requiredNames = Object.keys(shape).filter((name) => shape[name]?.isRequired);
  return {
    read(value, param) {
      const qualify = (name: string): string => (param === '' ? name : `${param}[${name}]`);
      const params: Record<string, unknown> = {};
      for (const [name, inner] of asGroup(value, param)) {
        const field = Object.hasOwn(shape, name) ? shape[name] : undefined;
        if (!field) throw unknownParameter(qualify(clip(name, 80)));
        params[name] = readField(field, inner, qualify(name));
      }
      const missing = requiredNames.find((name) => params[name] === undefined);
      if (missing) throw missingParameter(qualify(missing));
      return params as Params<Declared>;
    },
  };
}

/** Real parameters that are refused as not simulated, rather than as unknown. Spread it into a shape. */
export function unsimulated(...names: string[]): Record<never, never> {
  const field: Field<never> = {
    read(_value, param) {
      throw notSimulated(`The parameter ${param}`, param);
    },
  };
  return Object.fromEntries(names.map((name) => [name, field]));
}

function readField<Value>(field: Field<Value>, value: FormValue, param: string): Value {
  if (value !== '') return field.read(value, param);
  if (field.isClearable) return null as Value;
  const message = `${param} is empty, which asks to unset it, and it cannot be unset.`;
  throw invalidRequest(message, { code: 'parameter_invalid_empty', param });
}

function asGroup(value: FormValue, param: string): Form {
  if (typeof value === 'string') throw wrong(param, `a group of values, sent as ${param}[name]`);
  return value;
}

function unknownParameter(param: string): ApiError {
  return invalidRequest(`This request has no parameter ${param}.`, { code: 'parameter_unknown', param });
}

function wrong(param: string, expectation: string, code?: string): ApiError {
  return invalidRequest(`${param} must be ${expectation}.`, { code, param });
}
