import { closest } from 'fastest-levenshtein';
import { UsageError } from './errors.js';

/** The error for a name that is not among the valid ones, pointing to the nearest that is. */
export function unknownName(kind: string, given: string, valid: readonly string[], hint = ''): UsageError {
  const suggestion = valid.length > 0 ? `Did you mean "${closest(given.toLowerCase(), valid)}"?` : '';
  return new UsageError([`Unknown ${kind} "${given}".`, suggestion, hint].filter(Boolean).join(' '));
}
