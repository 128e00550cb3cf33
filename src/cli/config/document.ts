import { errorAt, parseYaml as parseAnyYaml, type Value } from '../../support/yaml/document.js';
import { lineWithSecret, SECRET_ADVICE } from './secrets.js';

export type { Value };

/** Refuses a file that holds an API key. */
export function parseYaml(text: string, path: string): Value {
  const secretLine = lineWithSecret(text);
  if (secretLine) throw errorAt(path, secretLine, `This looks like an API key. ${SECRET_ADVICE}`);
  return parseAnyYaml(text, path);
}
