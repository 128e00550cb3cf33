// The words that people use for a rubric's columns, kinds and severities.
import type { Severity } from '../../contract/grade.js';
import { REQUIREMENT_KINDS, type RequirementKind } from '../../contract/task.js';

export const FIELDS = ['kind', 'id', 'text', 'severity', 'dimension', 'test'] as const;
export type Field = (typeof FIELDS)[number];

const MAX_HEADING_LENGTH = 200;

export type ProseKind = 'title' | 'brief' | 'convention';
export type RowKind = RequirementKind | ProseKind;

const FIELD_WORDS: Record<Field, string> = {
  kind: 'type, entry type, row type, requirement type',
  id: 'identifier, key, ref, requirement id, req id, rule id',
  text: 'requirement, requirement text, description, statement, rule, criterion, criteria',
  severity: 'priority, criticality, importance, severity level, risk level',
  dimension: 'category, area, topic, theme',
  test: 'how to test, how to check, how to verify, test method, test idea, verification',
};

const KIND_WORDS: Record<RowKind, string> = {
  requirement: 'req, must',
  'trust-boundary': 'trust boundaries, boundary, boundaries, trust',
  'forbidden-state': 'forbidden, never',
  title: '',
  brief: 'background',
  convention: '',
};

/** "High" is left out on purpose: it is the top of some scales and second in others. */
const SEVERITY_WORDS: Record<Severity, string> = {
  critical: 'crit, blocker, safety critical',
  major: '',
  minor: '',
};

export const ROW_KINDS = Object.keys(KIND_WORDS) as RowKind[];

/** Letter case, separators and a plural make no difference. */
export function stemOf(word: string): string {
  return word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/s$/, '');
}

function lookUp<Name extends string>(table: Record<Name, string>): (word: string) => Name | undefined {
  const names = new Map<string, Name>();
  for (const name of Object.keys(table) as Name[]) {
    for (const word of [name, ...table[name].split(',')].filter(Boolean)) names.set(stemOf(word), name);
  }
  return (word) => names.get(stemOf(word));
}

export const fieldNamed: (word: string) => Field | undefined = lookUp(FIELD_WORDS);
export const kindNamed: (word: string) => RowKind | undefined = lookUp(KIND_WORDS);
export const severityNamed: (word: string) => Severity | undefined = lookUp(SEVERITY_WORDS);

export function isRequirementKind(kind: RowKind | undefined): kind is RequirementKind {
  return REQUIREMENT_KINDS.some((candidate) => candidate === kind);
}

/** What people type where they have nothing to say. */
export function isPlaceholder(text: string): boolean {
  return /^(|[-–—]+|n\/a)$/i.test(text);
}

/** The kind that a section's heading names, as in "2. Forbidden states (must never happen)". */
export function kindHeaded(heading: string): RowKind | undefined {
  const bare = withoutRemarks(heading).replace(/^\s*([\d.]+[.):]?|[A-Z][.):])\s/, '');
  // "Never (not even for staff)" may be an entry.
  return kindNamed(/requirements|boundaries|states/i.test(bare) ? bare : heading);
}

/** "Severity (critical, major or minor)" is "Severity". */
export function withoutRemarks(heading: string): string {
  return heading.slice(0, MAX_HEADING_LENGTH).replace(/\([^()]*\)|\[[^[\]]*\]/g, '');
}
