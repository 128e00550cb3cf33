import { parse } from '@babel/parser';
import { parser as pythonParser } from '@lezer/python';

type Span = readonly [start: number, end: number];

/** For files that no parser here reads. It errs towards calling text a comment. */
const ANY_COMMENT =
  /<!--[\s\S]*?(?:-->|$)|\/\*[\s\S]*?(?:\*\/|$)|\{#[\s\S]*?(?:#\}|$)|(?<!\S)(?:\/\/|#|-- ).*/g;

/** The text with its comments turned into spaces, so that every position stays where it was. */
export function blankComments(path: string, text: string): string {
  let blanked = '';
  for (const [start, end] of commentsIn(path, text)) {
    if (start < blanked.length) continue;
    blanked += text.slice(blanked.length, start) + text.slice(start, end).replace(/[^\n]/g, ' ');
  }
  return blanked + text.slice(blanked.length);
}

function commentsIn(path: string, text: string): Span[] {
  if (path.endsWith('.py')) return pythonComments(text);
  const parsed = /\.[cm]?[jt]sx?$/.test(path) ? scriptComments(path, text) : undefined;
  return (
    parsed ?? [...text.matchAll(ANY_COMMENT)].map((match) => [match.index, match.index + match[0].length])
  );
}

function scriptComments(path: string, text: string): Span[] | undefined {
  try {
    const { comments } = parse(text, {
      sourceType: 'unambiguous',
      errorRecovery: true,
      plugins: /\.[cm]?ts$/.test(path) ? ['typescript'] : ['typescript', 'jsx'],
    });
    return (comments ?? []).map(({ start, end }) => [start ?? 0, end ?? 0]);
  } catch {
    return undefined;
  }
}

function pythonComments(text: string): Span[] {
  const spans: Span[] = [];
  pythonParser.parse(text).iterate({
    enter({ name, from, to, node }) {
      const isDocstring = name === 'String' && node.parent?.name === 'ExpressionStatement';
      if (name === 'Comment' || isDocstring) spans.push([from, to]);
    },
  });
  return spans;
}
