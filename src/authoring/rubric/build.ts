// The rules that a rubric follows, whichever format it came in.
import { basename, dirname, parse, resolve } from 'node:path';
import type { Severity } from '../../contract/grade.js';
import { REQUIREMENT_KINDS, type Requirement } from '../../contract/task.js';
import { UsageError } from '../../support/errors.js';
import { printable } from '../../support/printable.js';
import { derivedId } from './ids.js';
import { isPlaceholder, kindNamed, severityNamed } from './words.js';
import { type Cell, errorIn, quoted, type WrittenEntry, type WrittenRubric } from './written.js';

const MAX_ENTRIES = 500;
const MAX_TEXT_LENGTH = 4000;
/** An id may become a file's name. */
const ID = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,79}$/u;
/** These could rewrite what a terminal shows. */
const CONTROL_CHARACTER = /(?![\n\t])[\p{Control}\u202d\u202e]/u;
const CRITICAL_TAG = /[([]\s*critical\s*[)\]]|^critical\s*(:|[-–—]\s)/i;

/** What an expert writes down, with no code. */
export interface Rubric {
  title: string;
  brief: string;
  conventions: string;
  /** Trust boundaries and forbidden states too, each with its `kind`. */
  requirements: Requirement[];
}

export function buildRubric(written: WrittenRubric, path: string): Rubric {
  const { title, brief, conventions, entries } = written;
  if (entries.length === 0) {
    throw new UsageError(
      `${printable(path)} has no requirement, trust boundary or forbidden state. Add one.`,
    );
  }
  const excess = entries[MAX_ENTRIES];
  if (excess) {
    throw errorIn(path, excess.text, `The limit is ${MAX_ENTRIES} entries. Split this into several tasks.`);
  }
  const requirements = requirementsOf(entries, path);
  return {
    title: title ? textOf(title, path).replace(/\s+/g, ' ') : defaultTitle(path),
    brief: brief.map((cell) => textOf(cell, path)).join('\n\n'),
    conventions: asList(conventions.map((cell) => textOf(cell, path))),
    requirements: REQUIREMENT_KINDS.flatMap((kind) => requirements.filter((entry) => entry.kind === kind)),
  };
}

function requirementsOf(entries: readonly WrittenEntry[], path: string): Requirement[] {
  const places = new Map<string, string>();
  return entries.map((entry) => {
    const requirement = requirementOf(entry, path);
    const source = given(entry.id) ?? entry.text;
    // Some file systems ignore letter case.
    const key = requirement.id.toLowerCase();
    const earlier = places.get(key);
    if (earlier) {
      const problem = given(entry.id)
        ? `The id ${quoted(requirement.id)} is already used in ${earlier}. Give each entry its own.`
        : `This repeats ${earlier}. Remove one of the two, or give each an id.`;
      throw errorIn(path, source, problem);
    }
    places.set(key, source.place);
    return requirement;
  });
}

function requirementOf(entry: WrittenEntry, path: string): Requirement {
  const [id, dimension, test] = [entry.id, entry.dimension, entry.test].map(given);
  const severity = severityOf(given(entry.severity), path) ?? impliedSeverity(entry.kind);
  const text = textOf(entry.text, path);
  const problem = problemWithText(text, severity);
  if (problem) throw errorIn(path, entry.text, problem);
  return {
    id: id ? idOf(id, path) : derivedId(text),
    kind: entry.kind,
    text,
    ...(severity && { severity }),
    ...(dimension && { dimension: hyphenated(textOf(dimension, path)).toLowerCase() }),
    ...(test && { test: textOf(test, path) }),
  };
}

/** A solution that crosses a trust boundary or reaches a forbidden state is not safe, unless the rubric says so. */
function impliedSeverity(kind: Requirement['kind']): Severity | undefined {
  return kind === 'requirement' ? undefined : 'critical';
}

function problemWithText(text: string, severity: Severity | undefined): string | undefined {
  if (text.length > MAX_TEXT_LENGTH) {
    return `The limit for an entry's text is ${MAX_TEXT_LENGTH} characters. Split it into several entries.`;
  }
  if (isPlaceholder(text) || severityNamed(text) || kindNamed(text)) {
    return `The text is only ${quoted(text)}. Write a sentence, and check that each value is under its own heading.`;
  }
  if (severity !== 'critical' && CRITICAL_TAG.test(text)) {
    return 'The text is marked critical, but its severity is not. Move "critical" from the text to the severity.';
  }
  return undefined;
}

function given(cell: Cell | undefined): Cell | undefined {
  return cell && !isPlaceholder(cell.text) ? cell : undefined;
}

function severityOf(cell: Cell | undefined, path: string): Severity | undefined {
  if (!cell) return undefined;
  const severity = severityNamed(cell.text);
  if (severity) return severity;
  const advice = 'Write critical (failing it makes a solution unsafe), major or minor.';
  throw errorIn(path, cell, `Unknown severity ${quoted(cell.text)}. ${advice}`);
}

function idOf(cell: Cell, path: string): string {
  const id = hyphenated(textOf(cell, path));
  if (ID.test(id)) return id;
  const advice = 'Use up to 80 letters, digits, dots, hyphens and underscores, or leave it out.';
  throw errorIn(path, cell, `${quoted(cell.text)} cannot be an id. ${advice}`);
}

function textOf(cell: Cell, path: string): string {
  // Word processors break a line with these.
  const lines = cell.text.normalize('NFC').split(/[\n\v\u2028\u2029]/);
  const text = lines.map((line) => line.trimEnd()).join('\n');
  const [control] = CONTROL_CHARACTER.exec(text) ?? [];
  if (control) throw errorIn(path, cell, `This holds the control character ${control}. Type the text again.`);
  return text;
}

function hyphenated(text: string): string {
  return text.replace(/\s+/g, '-');
}

function asList(parts: readonly string[]): string {
  if (parts.length === 1) return parts.join('');
  return parts.map((part) => `- ${part.replace(/^[-*•] /, '').replace(/\n(?=.)/g, '\n  ')}`).join('\n');
}

/** `refills/rubric.csv` and `refills.csv` are both "refills". */
function defaultTitle(path: string): string {
  const { name } = parse(path);
  return printable(name.toLowerCase() === 'rubric' ? basename(dirname(resolve(path))) || name : name);
}
