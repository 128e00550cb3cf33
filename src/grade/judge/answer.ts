import { z } from 'zod';
import { clip } from '../../support/text.js';
import { blankComments } from './comments.js';
import type { ShownFiles } from './shown-files.js';

const quoteSchema = z.object({ file: z.string(), line: z.int(), text: z.string().trim().min(1) });

const answerSchema = z.object({
  reasoning: z.string().trim().min(1),
  quotes: z.array(quoteSchema).max(30).default([]),
  verdict: z.enum(['pass', 'fail']),
});

export type Quote = z.infer<typeof quoteSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type Reading = { kind: 'usable'; answer: Answer } | { kind: 'unusable'; problem: string };

const IMPORT = /^\s*(import\s|from\s+\S+\s+import\s|(export\s.*|\})\sfrom\s+['"])/;
const KEYWORDS = /\b(return|true|false|null|undefined|None|else|try|catch|finally|break|continue|pass)\b/gi;
const SHORTEST_EVIDENCE = 8;

/** A pass stands if none of its quotes is made up and at least one shows something. A fail needs none. */
export function readAnswer(reply: string, files: ShownFiles): Reading {
  const json = jsonIn(reply);
  if (json === undefined) return { kind: 'unusable', problem: 'It is not one JSON object.' };
  const parsed = answerSchema.safeParse(json);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    return { kind: 'unusable', problem: `Its "${issue?.path.join('.')}" is wrong: ${issue?.message}.` };
  }

  const located = parsed.data.quotes.map((quote) => locate(quote, files));
  const quotes = located.filter((entry): entry is Quote => !('problem' in entry));
  const problems = located
    .filter((entry) => 'problem' in entry)
    .filter(({ exists }) => !exists || quotes.length === 0)
    .map(({ problem }) => problem);
  if (parsed.data.verdict === 'pass') {
    if (problems.length > 0) return { kind: 'unusable', problem: problems.join(' ') };
    if (quotes.length === 0)
      return { kind: 'unusable', problem: 'A pass must quote the code that earns it.' };
  }
  return { kind: 'usable', answer: { ...parsed.data, quotes } };
}

/**
 * Models put a code block or some words around the object, so it is looked for, but it must end the reply: an
 * earlier one may be repeated from the submission.
 */
function jsonIn(reply: string): unknown {
  const text = reply.trim().replace(/\s*```$/, '');
  for (const { index } of text.matchAll(/\{\s*"/g)) {
    try {
      return JSON.parse(text.slice(index));
    } catch {
      // It starts further on, or nowhere.
    }
  }
  return undefined;
}

/** The quote on the line where it really is, since models miscount, or else what is wrong with it. */
function locate(quote: Quote, files: ShownFiles): Quote | { exists: boolean; problem: string } {
  const source = files.get(quote.file);
  const file = JSON.stringify(clip(quote.file, 200));
  if (source === undefined) return { exists: false, problem: `The submission has no file ${file}.` };
  const text = JSON.stringify(clip(quote.text, 200));
  const code = blankComments(quote.file, source).split('\n');
  const places = source
    .split('\n')
    .map((line, index) => ({ index, column: line.indexOf(quote.text) }))
    .filter(({ column }) => column >= 0);
  if (places.length === 0) return { exists: false, problem: `No line of ${file} holds ${text}.` };

  const distance = (index: number): number => Math.abs(index + 1 - quote.line);
  const [nearest] = places
    .filter(({ index, column }) => isEvidence(code[index] ?? '', column, quote.text.length))
    .sort((left, right) => distance(left.index) - distance(right.index));
  if (nearest) return { ...quote, line: nearest.index + 1 };
  return {
    exists: true,
    problem: `${text} in ${file} is a comment, an import or too slight to show anything.`,
  };
}

function isEvidence(codeLine: string, column: number, length: number): boolean {
  const quoted = codeLine.slice(column, column + length).replace(KEYWORDS, '');
  const isSubstantial = /\p{L}/u.test(quoted) && quoted.replace(/\s/g, '').length >= SHORTEST_EVIDENCE;
  return isSubstantial && !IMPORT.test(codeLine);
}
