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

/** The ranges that `run`'s flags and the config file share. */
export const RUN_NUMBERS = {
  trials: wholeNumber(1, 10_000),
  seed: wholeNumber(0, MAX_SEED),
  concurrency: wholeNumber(1, 256),
  maxTurns: wholeNumber(1, 100_000),
  maxMinutes: positiveNumber(10_080),
  maxTokens: wholeNumber(1, 10 ** 12),
  maxCost: positiveNumber(1_000_000),
};

/** `earlier` is false after the flag's `--no-` form. */
export function collect(value: string, earlier: string[] | false = []): string[] {
  return [...(earlier || []), value];
}

export function collectBinary(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, path] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (name && path) return { ...earlier, [name.trim()]: path };
  throw new InvalidArgumentError('Give an agent and a path, as in codex=/usr/local/bin/codex.');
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
  return new Option('--seed <n>', description).argParser(RUN_NUMBERS.seed);
}

export function configOption(description: string): Option {
  return new Option('--config <file>', `${description} (default: paygym.yaml, if there is one)`);
}

export function noConfigOption(): Option {
  return new Option('--no-config', 'ignore paygym.yaml');
}

export function packOption(): Option {
  return new Option('--pack <source>', 'a folder or git URL of further tasks; repeatable').argParser(collect);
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
  return new Option(
    '--sandbox <kind>',
    'bubblewrap, docker (Docker or Podman), or none to run trusted code without isolation',
  )
    .argParser(oneOf('sandbox', SANDBOX_KINDS))
    .default('bubblewrap', 'bubblewrap, or docker where it cannot run');
}

export function concurrencyOption(what: string): Option {
  return new Option('--concurrency <n>', `how many ${what} run at once`)
    .argParser(RUN_NUMBERS.concurrency)
    .default(Math.min(availableParallelism(), 8));
}
