import { stringify } from 'csv-stringify/sync';
import { CANARY } from '../contract/canary.js';
import type { Rubric } from './rubric/read.js';

/** For the template's rubric, whose conventions are a list. The mark at its start tells Excel that it is UTF-8. */
export function rubricAsCsv({ title, brief, conventions, requirements }: Rubric): string {
  // A spreadsheet would take a cell that starts with the list's dash for a formula.
  const listed = conventions.split(/^- /m).map(unwrapped).filter(Boolean);
  const rows = [
    [`paygym-canary ${CANARY}`],
    ['kind', 'id', 'text', 'severity', 'test'],
    ['title', '', title],
    ['brief', '', unwrapped(brief)],
    ...listed.map((convention) => ['convention', '', convention]),
    ...requirements.map(({ kind, id, text, severity = 'major', test }) => [kind, id, text, severity, test]),
  ];
  return stringify(rows, { bom: true });
}

function unwrapped(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}
