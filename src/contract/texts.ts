import { requirementsWithoutItem } from './consistency.js';
import type { Severity } from './grade.js';
import { type Contract, REQUIREMENT_KINDS, type Requirement, type RequirementKind } from './task.js';

/** Where a workspace holds its instruction and the provider's docs. Neither is part of the solution. */
export const INSTRUCTION_FILE = 'TASK.md';
export const DOCS_FOLDER = 'task-docs';

/** All that the texts need, which a rubric has before any check is written. */
type Outline = Pick<Contract, 'title' | 'brief' | 'conventions' | 'requirements'> & Partial<Contract>;

const SECTIONS: Record<RequirementKind, { heading: string; lead: string }> = {
  requirement: { heading: 'Requirements', lead: '' },
  'trust-boundary': { heading: 'Trust boundaries', lead: 'What may be trusted, and what may not:' },
  'forbidden-state': { heading: 'Forbidden states', lead: 'None of these may ever come about:' },
};

/** What the solver is told. It comes from the requirements' texts alone, so it gives no item away. */
export function instructionOf({ title, brief, conventions, requirements }: Outline): string {
  const numbered = REQUIREMENT_KINDS.flatMap((kind) => requirements.filter((one) => kindOf(one) === kind));
  const sections = REQUIREMENT_KINDS.flatMap((kind) => {
    const lines = numbered.flatMap((one, index) =>
      kindOf(one) === kind ? [listItem(`${index + 1}. `, one.text)] : [],
    );
    return lines.length > 0 ? [`## ${SECTIONS[kind].heading}`, SECTIONS[kind].lead, lines.join('\n')] : [];
  });
  const fixed = ['## What is fixed', 'Anything that is not named here is your choice.', conventions];
  return paragraphs([`# ${title}`, brief, ...sections, ...(conventions.trim() ? fixed : [])]);
}

/** For use away from the instruction's headings, where a forbidden state would read as something to bring about. */
export function statementOf({ kind, text }: Requirement): string {
  return kind === 'forbidden-state' ? `Forbidden: ${text}` : text;
}

function kindOf(requirement: Requirement): RequirementKind {
  return requirement.kind ?? 'requirement';
}

const HOW_TO_USE =
  'Tick a line once you have seen it hold in your own code: bring the situation about in a test or a sandbox, or, ' +
  'where a line is about the code itself, read the code. Do not go live while a critical line is open.';
const PARTIAL = 'This list covers getting it to work. It leaves out much of what makes it safe.';

/**
 * Every item under its dimension, for a developer. A requirement is listed only while it has no item, because it names
 * the task's own app.
 */
export function checklistOf({ title, requirements, items = [], checklist, assessesSafety }: Outline): string {
  const lines = [
    ...items.map((item) => ({
      heading: headingOf(item.dimension),
      text: checklistLine(item.title, item.severity),
    })),
    ...requirementsWithoutItem({ requirements, items }).map(uncheckedLine),
  ];
  const sections = [...new Set(lines.map(({ heading }) => heading))].flatMap((heading) => [
    `## ${heading}`,
    lines
      .filter((line) => line.heading === heading)
      .map(({ text }) => text)
      .join('\n'),
  ]);
  if (!checklist) return paragraphs([`# Checklist: ${title}`, ...sections]);
  const introduction = [HOW_TO_USE, checklist.terms, ...(assessesSafety ? [] : [PARTIAL])];
  return paragraphs([`# Go-live checklist: ${checklist.subject}`, ...introduction, ...sections]);
}

function headingOf(dimension: string): string {
  const words = dimension
    .replace('front-back-end', 'front end and back end')
    .replaceAll('-', ' ')
    .replace(/\bapi(?=s?\b)/, 'API');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function checklistLine(text: string, severity: Severity | undefined): string {
  return `- [ ] ${text.replace(/\n\s*/g, ' ')}${severity === 'critical' ? ' **(critical)**' : ''}`;
}

function uncheckedLine(requirement: Requirement): { heading: string; text: string } {
  const { id, severity, dimension, test } = requirement;
  const line = `${checklistLine(statementOf(requirement), severity)} (\`${id}\`, no check yet)`;
  return {
    heading: dimension ? headingOf(dimension) : SECTIONS[kindOf(requirement)].heading,
    text: test ? `${line}\n${listItem('  - ', `To test: ${test}`)}` : line,
  };
}

/** Further lines are indented, so that they stay in their item. */
function listItem(marker: string, text: string): string {
  return marker + text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
}

function paragraphs(parts: readonly string[]): string {
  const filled = parts.map((part) => part.trim()).filter(Boolean);
  return `${filled.join('\n\n')}\n`;
}
