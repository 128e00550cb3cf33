import { createHash } from 'node:crypto';

const WORDS_IN_ID = 4;
const MAX_WORD_LENGTH = 12;
const HASH_LENGTH = 6;
const FILLERS = new Set(['a', 'an', 'the', 'is', 'are', 'be', 'of', 'to', 'that', 'its', 's']);

/**
 * The id of an entry that has none. It follows from the text alone, so rows can be sorted, added and removed. New
 * wording gives a new id, which `verify` reports: a check is never left standing for a sentence that it was not
 * written for.
 */
export function derivedId(text: string): string {
  const wording = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[.。]$/, '');
  const hash = createHash('sha256').update(wording).digest('hex').slice(0, HASH_LENGTH);
  const unaccented = wording.normalize('NFD').replace(/\p{Mark}/gu, '');
  const words = (unaccented.match(/[a-z\d]+/g) ?? [])
    .filter((word) => !FILLERS.has(word))
    .slice(0, WORDS_IN_ID)
    .map((word) => word.slice(0, MAX_WORD_LENGTH));
  return [...(words.length > 0 ? words : ['entry']), hash].join('-');
}
