import { createHash } from 'node:crypto';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { CANARY } from '../contract/canary.js';
import type { Requirement, Task } from '../contract/task.js';
import { messageOf } from '../support/errors.js';
import { type Definition, type DraftRecord, definitionSchema, type Review } from './record.js';

export const DRAFTS_FOLDER = 'drafts';
export const CHECK_FILE = 'check.ts';
export const DEFINITION_FILE = 'draft.yaml';
export const RECORD_FILE = 'record.json';

/** The two files that a model writes and a reviewer may edit, with no BOM and `\n` for every line end. */
export interface DraftText {
  /** The id of its item, and the name of its folder. */
  id: string;
  folder: string;
  check: string;
  definition: string;
}

export interface Draft extends DraftText {
  record: DraftRecord;
}

/** `withdrawn` was accepted and has changed since. Like `waiting`, it needs a review and does not score. */
export type DraftState = 'waiting' | 'withdrawn' | 'accepted' | 'rejected';

export function digestOf(...parts: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

export function textDigest({ check, definition }: DraftText): string {
  return digestOf(check, definition);
}

/** Text as it would be read back from a file. */
export function normalised(text: string): string {
  return Buffer.from(text)
    .toString()
    .replace(/^\ufeff+/, '')
    .replace(/\r\n?/g, '\n');
}

export function checkText(code: string): string {
  return `// paygym-canary ${CANARY}\n${normalised(code).trimEnd()}\n`;
}

export function definitionText(definition: Definition): string {
  return normalised(`# paygym-canary ${CANARY}\n${stringify(definition, { lineWidth: 0 })}`);
}

/** The definition, or what is wrong with its file. */
export function definitionOf(draft: DraftText): Definition | Error {
  try {
    const parsed = definitionSchema.safeParse(parse(draft.definition, { logLevel: 'error' }));
    return parsed.success ? parsed.data : new Error(`${DEFINITION_FILE}: ${z.prettifyError(parsed.error)}`);
  } catch (error) {
    return new Error(`${DEFINITION_FILE}: ${messageOf(error)}`);
  }
}

export function requirementOf(draft: DraftText, task: Task): Requirement | undefined {
  const definition = definitionOf(draft);
  if (definition instanceof Error) return undefined;
  return task.requirements.find(({ id }) => id === definition.requirement);
}

export function mutantIdOf(draftId: string): string {
  return `${draftId}-mutant`;
}

/** What a check was accepted as evidence for, and what its item inherits. */
function termsOf(requirement: Requirement | undefined): unknown[] {
  if (!requirement) return [];
  const { text, kind = 'requirement', severity, dimension } = requirement;
  return [normalised(text), kind, severity, dimension];
}

function sealOf(draft: Draft, task: Task, { decision, by, at, edited }: Omit<Review, 'seal'>): string {
  const subject = [task.id, draft.id, textDigest(draft), termsOf(requirementOf(draft, task))];
  return digestOf(subject, draft.record.draftedBy, decision, by, at, edited);
}

export function isEdited(draft: Draft): boolean {
  return textDigest(draft) !== draft.record.drafted;
}

/** The draft with a decision on exactly the text that it holds. */
export function decided(draft: Draft, task: Task, choice: Pick<Review, 'decision' | 'by' | 'note'>): Draft {
  const review = { ...choice, at: new Date().toISOString(), edited: isEdited(draft) };
  return { ...draft, record: { ...draft.record, review: { ...review, seal: sealOf(draft, task, review) } } };
}

export function stateOf(draft: Draft, task: Task): DraftState {
  const { review } = draft.record;
  if (!review) return 'waiting';
  if (review.seal === sealOf(draft, task, review)) return review.decision;
  return review.decision === 'accepted' ? 'withdrawn' : 'waiting';
}

export function needsReview(draft: Draft, task: Task): boolean {
  return ['waiting', 'withdrawn'].includes(stateOf(draft, task));
}
