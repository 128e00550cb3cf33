import type { RequirementKind } from '../../contract/task.js';
import { parseYaml, type Value } from '../../support/yaml/document.js';
import { readKeys } from '../../support/yaml/keys.js';
import { fieldNamed, kindNamed, type RowKind } from './words.js';
import type { Cell, WrittenEntry, WrittenRubric } from './written.js';

const KEY_OF_KIND: Record<RowKind, string> = {
  title: 'title',
  brief: 'brief',
  convention: 'conventions',
  requirement: 'requirements',
  'trust-boundary': 'trust-boundaries',
  'forbidden-state': 'forbidden-states',
};

const RUBRIC_KEYS = {
  title,
  brief: sentences,
  conventions: sentences,
  requirements: entriesOf('requirement'),
  trustBoundaries: entriesOf('trust-boundary'),
  forbiddenStates: entriesOf('forbidden-state'),
};

const ENTRY_KEYS = { id: word, text: sentence, severity: word, dimension: word, test: steps };

export function readYamlRubric(text: string, path: string): WrittenRubric {
  const file = parseYaml(text, path);
  if (file.isList) throw file.error('Put "requirements:" on a line of its own above this list.');
  const keys = readKeys(file.isEmpty ? [] : file.entries(), RUBRIC_KEYS, {
    spellingOf({ name }) {
      const kind = kindNamed(name);
      return kind ? KEY_OF_KIND[kind] : name;
    },
    adviceFor: ({ name }) =>
      fieldNamed(name) && `"${name}" belongs to an entry. Indent it to line up with that entry's "text".`,
  });
  return {
    title: keys.title,
    brief: keys.brief ?? [],
    conventions: keys.conventions ?? [],
    entries: [keys.requirements, keys.trustBoundaries, keys.forbiddenStates].flatMap((list) => list ?? []),
  };
}

function entriesOf(kind: RequirementKind): (list: Value) => WrittenEntry[] {
  return (list) => {
    // YAML would join several lines without dashes into one entry.
    if (!list.isList) throw list.error(`"${list.name}" is a list. Start each entry on a new line with "- ".`);
    return list.items().map((entry) => entryOf(entry, kind));
  };
}

function entryOf(entry: Value, kind: RequirementKind): WrittenEntry {
  if (!entry.isMap) return { kind, text: sentence(entry) };
  const { text, ...rest } = readKeys(entry.entries(), ENTRY_KEYS, {
    spellingOf: ({ name }) => fieldNamed(name) ?? name,
    adviceFor: adviceForEntryKey,
  });
  if (text) return { kind, text, ...rest };
  throw entry.error(
    'This entry has no "text". Add one, or remove the "-" if this belongs to the entry above.',
  );
}

function adviceForEntryKey({ name }: Value): string | undefined {
  if (fieldNamed(name) === 'kind') return `The list that an entry is in gives its kind. Remove "${name}".`;
  if (/^(notes?|comments?)$/i.test(name)) return 'Write a note on a line of its own, after a "#".';
  if (name.includes(' '))
    return `Unknown key "${name}". Put quotes around a sentence with a colon or a comma.`;
  return undefined;
}

function word(value: Value): Cell {
  return { text: value.text(), place: `line ${value.line}` };
}

function sentence(value: Value): Cell {
  const { isMap, trailingComment } = value;
  if (isMap) throw value.error(`"${value.name}" takes text. Put quotes around a sentence that holds ": ".`);
  const cell = word(value);
  const isRemark = /[.!?]$/.test(cell.text) && trailingComment?.startsWith('# ');
  if (trailingComment === undefined || isRemark) return cell;
  throw value.error('YAML drops all that follows " #". Put quotes around the text, without any comment.');
}

/** A title has no full stop to show that it is complete. */
function title(value: Value): Cell {
  return value.trailingComment?.startsWith('# ') ? word(value) : sentence(value);
}

function sentences(value: Value): Cell[] {
  return value.items().map(sentence);
}

function steps(value: Value): Cell {
  const lines = sentences(value).map(({ text }) => text);
  return { text: lines.join('\n'), place: `line ${value.line}` };
}
