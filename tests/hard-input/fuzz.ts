import fc from 'fast-check';
import { expect } from 'vitest';

/** `FUZZ_FACTOR=100 FUZZ_SEED=2` searches further than CI has time to. */
const FACTOR = Number(process.env.FUZZ_FACTOR ?? 1);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

export const TRAP_NAMES = ['__proto__', 'constructor', 'prototype', 'toString', 'valueOf'];
const AWKWARD = [
  ...TRAP_NAMES,
  '\0',
  '\ud800',
  '\ufeff',
  '\u2028',
  '茶',
  '😀',
  '-1',
  '1e999',
  '9'.repeat(30),
];

/** Text made mostly of a format's own pieces, which gets further into a parser than random characters do. */
export function textFrom(pieces: readonly string[], maxPieces = 12): fc.Arbitrary<string> {
  const unit = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...pieces) },
    { weight: 1, arbitrary: fc.constantFrom(...AWKWARD) },
    { weight: 1, arbitrary: fc.string({ maxLength: 2 }) },
  );
  return fc.array(unit, { maxLength: maxPieces, size: 'max' }).map((parts) => parts.join(''));
}

/** A valid text, with a few of its words replaced. */
export function damaged(valid: string, pieces: readonly string[]): fc.Arbitrary<string> {
  const words = valid.split(/\b/);
  const edit = fc.tuple(fc.nat(words.length - 1), textFrom(pieces, 3));
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const replacements = new Map(edits);
    return words.map((word, index) => replacements.get(index) ?? word).join('');
  });
}

function builtInMembers(): unknown {
  const builtIns = [Object, Object.prototype, Array.prototype, Function.prototype];
  return builtIns.map((builtIn) => Reflect.ownKeys(builtIn));
}

/** Holds `property` to seeded inputs, none of which may add to a built-in prototype. */
export async function fuzz<Input>(
  inputs: fc.Arbitrary<Input>,
  property: (input: Input) => unknown,
  runs = 200,
): Promise<void> {
  const before = builtInMembers();
  const holds = fc.asyncProperty(inputs, async (input) => void (await property(input)));
  await fc.assert(holds, { seed: SEED, numRuns: runs * FACTOR });
  expect(builtInMembers()).toEqual(before);
}

/** Only `refusal` may be thrown. */
export function refusingWith<Input>(
  refusal: new (...args: never[]) => Error,
  read: (input: Input) => unknown,
) {
  return async (input: Input): Promise<void> => {
    try {
      await read(input);
    } catch (error) {
      if (!(error instanceof refusal)) throw error;
    }
  };
}
