import { join } from 'node:path';
import dotenv from 'dotenv';
import { codeOf, messageOf, UsageError } from '../support/errors.js';
import { readSmallText } from '../support/small-file.js';
import { PROVIDERS } from './providers.js';

export type Variables = Record<string, string | undefined>;

export const REDACTED = '[redacted]';

export const JINA_KEY_VARIABLE = 'JINA_API_KEY';

/** Local servers take placeholders such as "x" or "EMPTY". Blanking those would wreck ordinary text. */
const SHORTEST_SECRET_LENGTH = 8;

const MAX_DOTENV_KIB = 256;

/** The real environment on top of the folder's `.env`. `process.env` is left alone, so no child inherits a key. */
export function loadEnvironment(directory: string): Variables {
  return { ...readDotenv(join(directory, '.env')), ...process.env };
}

function readDotenv(path: string): Variables {
  try {
    const variables = Object.entries(dotenv.parse(readSmallText(path, MAX_DOTENV_KIB)));
    // On Windows the names of variables have no letter case.
    const capitalised = variables.map(([name, value]) => [name.toUpperCase(), value]);
    return Object.fromEntries([...capitalised, ...variables]);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    // A folder named .env is usually a Python virtual environment.
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EISDIR') return {};
    throw new UsageError(`Cannot read ${path}: ${messageOf(error)}. Make it readable or remove it.`);
  }
}

/** The key in a variable, if it is set. Throws a `UsageError` for one that could not be sent. */
export function readKey(env: Variables, variable: string): string | undefined {
  const key = env[variable]?.trim() || undefined;
  if (key !== undefined && /[^ -~]/.test(key)) {
    throw new UsageError(
      `${variable} holds a line break or another character that an HTTP header cannot carry. Copy the key again.`,
    );
  }
  return key;
}

/** Blanks the key of every provider and service, used or not, in plain text and in JSON. */
export function redactor(env: Variables): (text: string) => string {
  const providerVariables = Object.values(PROVIDERS).flatMap((provider) => provider.keyVariables);
  const spellings = [...providerVariables, JINA_KEY_VARIABLE]
    .map((variable) => env[variable]?.trim() ?? '')
    .filter((key) => key.length >= SHORTEST_SECRET_LENGTH)
    .flatMap((key) => [key, JSON.stringify(key).slice(1, -1)])
    // Longest first, in case one key contains another.
    .sort((first, second) => second.length - first.length);
  return (text) => spellings.reduce((blanked, key) => blanked.replaceAll(key, REDACTED), text);
}
