import { parseDocument } from 'yaml';
import { UsageError } from '../../support/errors.js';
import { clip } from '../../support/text.js';
import type { Skill } from './skill.js';

const MAX_NAME_LENGTH = 64;
const MAX_DESCRIPTION_LENGTH = 1024;
const MAX_FRONT_MATTER_LENGTH = 64 * 1024;

/** It keeps the opening line, so that the parser's line numbers are the file's. */
const FRONT_MATTER = /^(---[ \t]*\n.*?)^---[ \t]*$/ms;
/** The name becomes a folder's, so it has no dot and no slash. */
const NAME = /^[\p{Ll}\p{Lo}\p{Nd}]+(-[\p{Ll}\p{Lo}\p{Nd}]+)*$/u;

/**
 * Holds a SKILL.md to the format's limits. An agent may pass over a skill that breaks them without a word,
 * and a study would then report that the skill has no effect.
 */
export function readFrontMatter(text: string, file: string): Pick<Skill, 'name' | 'description'> {
  const fields = parseFields(text, file);
  const name = requiredText(fields, 'name', MAX_NAME_LENGTH, file);
  if (!NAME.test(name)) {
    throw new UsageError(
      `${file}: the name ${JSON.stringify(name)} is not allowed. Use lower-case letters, digits and single hyphens, as in "my-skill".`,
    );
  }
  return { name, description: requiredText(fields, 'description', MAX_DESCRIPTION_LENGTH, file) };
}

function parseFields(text: string, file: string): (key: string) => unknown {
  const match = FRONT_MATTER.exec(text.slice(0, MAX_FRONT_MATTER_LENGTH));
  if (match?.index !== 0) {
    throw new UsageError(
      `${file} does not begin with front matter. Put "name:" and "description:" at its top, between two lines of "---".`,
    );
  }
  // The failsafe schema reads every value as text, so a skill may be named 402.
  const document = parseDocument(match[1] ?? '', { schema: 'failsafe' });
  const [error] = document.errors;
  if (error) {
    const cause = clip(error.message.replace(/:?\n.*/s, ''), 200);
    throw new UsageError(
      `${file}: the front matter is not valid YAML (${cause}). A value that holds ": " needs quotes.`,
    );
  }
  return (key) => document.get(key);
}

function requiredText(
  fields: (key: string) => unknown,
  key: string,
  maxLength: number,
  file: string,
): string {
  const value = fields(key);
  const text = typeof value === 'string' ? value.trim() : '';
  if (text === '') throw new UsageError(`${file}: the front matter needs "${key}:", followed by text.`);
  const { length } = [...text];
  if (length > maxLength) {
    throw new UsageError(`${file}: the ${key} has ${length} characters. Shorten it to ${maxLength} at most.`);
  }
  return text;
}
