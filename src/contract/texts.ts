import type { Contract, Item } from './task.js';

/** Where a workspace holds its instruction and the provider's docs. Neither is part of the solution. */
export const INSTRUCTION_FILE = 'TASK.md';
export const DOCS_FOLDER = 'task-docs';

/** What the solver is told. It comes from the requirements alone, so it gives no item away. */
export function instructionOf(contract: Contract): string {
  const requirements = contract.requirements.map(({ text }, index) => `${index + 1}. ${text}`);
  return paragraphs([
    `# ${contract.title}`,
    contract.brief,
    '## Requirements',
    requirements.join('\n'),
    '## What is fixed',
    'Anything that is not named here is your choice.',
    contract.conventions,
  ]);
}

const HOW_TO_USE =
  'Tick a line once you have seen it hold in your own code: bring the situation about in a test or a sandbox, or, ' +
  'where a line is about the code itself, read the code. Do not go live while a critical line is open.';
const PARTIAL = 'This list covers getting it to work. It leaves out much of what makes it safe.';

/** Every item under its dimension, for a developer. Requirements stay out, because they name the task's own app. */
export function checklistOf(contract: Contract): string {
  const { title, items, checklist, assessesSafety } = contract;
  const sections = [...new Set(items.map(({ dimension }) => dimension))].flatMap((dimension) => [
    `## ${headingOf(dimension)}`,
    items
      .filter((item) => item.dimension === dimension)
      .map(checklistLine)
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

function checklistLine(item: Item): string {
  return `- [ ] ${item.title}${item.severity === 'critical' ? ' **(critical)**' : ''}`;
}

function paragraphs(parts: readonly string[]): string {
  return `${parts.map((part) => part.trim()).join('\n\n')}\n`;
}
