import { availableParallelism } from 'node:os';
import { InvalidArgumentError, Option } from 'commander';
import { DETERMINISTIC_LAYERS, LAYERS, type Layer } from '../contract/layers.js';
import { SANDBOX_KINDS } from '../sandbox/sandbox.js';
import { unknownName } from '../support/nearest.js';

export const MAX_SEED = 2 ** 32 - 1;

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function positiveNumber(max: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (value > 0 && value <= max) return value;
    throw new InvalidArgumentError(`Give a number above 0 and at most ${max}.`);
  };
}

export const portNumber: (text: string) => number = wholeNumber(0, 65_535);

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function oneOf<Name extends string>(kind: string, names: readonly Name[]): (text: string) => Name {
  return (text) => {
    const name = names.find((candidate) => candidate === text.trim().toLowerCase());
    if (name) return name;
    throw unknownName(kind, text, names, `The choices are ${names.join(', ')}.`);
  };
}

function parseLayers(text: string): Layer[] {
  const chosen = text.split(',').map(oneOf('layer', LAYERS));
  return LAYERS.filter((layer) => chosen.includes(layer));
}

export function seedOption(description = 'decides the amounts and ids that a task uses'): Option {
  return new Option('--seed <n>', description).argParser(wholeNumber(0, MAX_SEED));
}

export function liveOption(): Option {
  return new Option('--live', 'use your own test account, with the keys in .env, in place of the simulator');
}

export function layersOption(): Option {
  return new Option('--layers <list>', 'the layers to grade, separated by commas')
    .argParser(parseLayers)
    .default(DETERMINISTIC_LAYERS, DETERMINISTIC_LAYERS.join(','));
}

export function sandboxOption(): Option {
  return new Option('--sandbox <kind>', 'bubblewrap, or none to run trusted code without isolation')
    .argParser(oneOf('sandbox', SANDBOX_KINDS))
    .default('bubblewrap');
}

export function concurrencyOption(what: string): Option {
  return new Option('--concurrency <n>', `how many ${what} run at once`)
    .argParser(wholeNumber(1, 256))
    .default(Math.min(availableParallelism(), 8));
}
