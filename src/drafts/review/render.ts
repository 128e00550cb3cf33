import type { Task } from '../../contract/task.js';
import { messageOf } from '../../support/errors.js';
import type { Palette } from '../../support/palette.js';
import {
  CHECK_FILE,
  DEFINITION_FILE,
  type Draft,
  definitionOf,
  isEdited,
  requirementOf,
  stateOf,
} from '../draft.js';
import { describeObservations, describeRejection } from '../evidence-text.js';
import type { Definition } from '../record.js';
import { mutantDiff } from '../trial/trial.js';
import { visible, visibleLine } from '../visible.js';

/** Everything that a decision covers. Each line of the model's is indented, so that none can pass for a heading. */
export async function renderDraft(draft: Draft, task: Task, palette: Palette): Promise<string> {
  const section = (heading: string, lines: readonly string[]): string =>
    [palette.bold(heading), ...lines.map((line) => `  ${line}`)].join('\n');
  const { draftedBy, trial } = draft.record;
  const definition = definitionOf(draft);
  const facts = [
    `Drafted by ${visibleLine(draftedBy)}${isEdited(draft) ? ', and edited since' : ''}.`,
    ...(stateOf(draft, task) === 'withdrawn'
      ? ['It was accepted, but it or its requirement has changed.']
      : []),
  ];
  const verdict = trial.rejection
    ? palette.red(`It cannot be accepted, ${describeRejection(trial.rejection)}`)
    : palette.green('It holds. Once accepted, it runs with your rights, outside the sandbox.');
  return [
    section(visibleLine(`Draft ${draft.id} of ${task.id}`), facts),
    section('Requirement', requirementLines(draft, task)),
    section(`Check (${CHECK_FILE})`, [...aboutCheck(definition), ...numbered(draft.check, palette)]),
    section(
      `Mutant (${DEFINITION_FILE})`,
      definition instanceof Error
        ? numbered(draft.definition, palette)
        : await mutantLines(definition, task, palette),
    ),
    section('Evidence', describeObservations(trial)),
    verdict,
  ].join('\n\n');
}

function linesOf(text: string): string[] {
  return visible(text.replace(/\n$/, '')).split('\n');
}

function requirementLines(draft: Draft, task: Task): string[] {
  const requirement = requirementOf(draft, task);
  if (!requirement) return ['None of the rubric.'];
  const { id, kind = 'requirement', severity, text, test } = requirement;
  const heading = `${id} (${[kind.replace('-', ' '), severity].filter(Boolean).join(', ')})`;
  return [heading, text, ...(test ? [`How to test it: ${test}`] : [])].flatMap(linesOf);
}

function aboutCheck(definition: Definition | Error): string[] {
  if (definition instanceof Error) return [];
  const { title, layer, exclusive } = definition;
  return [`Title: ${visibleLine(title)}`, `Layer: ${layer}${exclusive ? ', exclusive' : ''}`];
}

function numbered(text: string, palette: Palette): string[] {
  return linesOf(text).map((line, index) => `${palette.dim(`${String(index + 1).padStart(3)} │`)} ${line}`);
}

async function mutantLines(definition: Definition, task: Task, palette: Palette): Promise<string[]> {
  const diff = await mutantDiff(definition, task).catch(messageOf);
  const colored = linesOf(diff).map((line) => {
    if (line.startsWith('+')) return palette.green(line);
    return line.startsWith('-') ? palette.red(line) : line;
  });
  return [`Bug: ${visibleLine(definition.mutant.bug)}`, ...colored];
}
