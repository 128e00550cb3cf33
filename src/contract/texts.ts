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

/** Every item under its requirement, for a developer to go through by hand. */
export function checklistOf(contract: Contract): string {
  const sections = contract.requirements.flatMap((requirement, index) => [
    `## ${index + 1}. ${requirement.id}`,
    requirement.text,
    contract.items
      .filter((item) => item.requirement === requirement.id)
      .map(checklistLine)
      .join('\n'),
  ]);
  return paragraphs([`# Checklist: ${contract.title}`, ...sections]);
}

function checklistLine(item: Item): string {
  return `- [ ] ${item.title}${item.severity === 'critical' ? ' **(critical)**' : ''}`;
}

function paragraphs(parts: readonly string[]): string {
  return `${parts.map((part) => part.trim()).join('\n\n')}\n`;
}
