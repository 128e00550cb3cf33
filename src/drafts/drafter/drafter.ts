import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { AgentJob, AgentLimits, AgentStop } from '../../agents/agent.js';
import { builtinAgent } from '../../agents/builtin/agent.js';
import type { Endpoint } from '../../agents/endpoint.js';
import type { Account } from '../../agents/meter.js';
import { Transcript } from '../../agents/transcript.js';
import { CANARY } from '../../contract/canary.js';
import type { Requirement } from '../../contract/task.js';
import { Fault } from '../../support/errors.js';
import { packageVersion } from '../../support/paths.js';
import { clip } from '../../support/text.js';
import { type Draft, requirementOf, stateOf, textDigest } from '../draft.js';
import type { DraftableTask } from '../draftable.js';
import { TRANSCRIPT_SUFFIX } from '../pack-files.js';
import type { Rejection } from '../record.js';
import { freePlace, readDrafts, saveNewDraft } from '../store.js';
import type { TrialBench } from '../trial/trial.js';
import { materialsFor } from './materials.js';
import { assignmentPrompt, systemPrompt } from './prompt.js';
import { readingTools } from './reading-tools.js';
import { Submissions } from './submissions.js';

export interface Drafting {
  task: DraftableTask;
  bench: TrialBench;
  endpoint: Endpoint;
  /** For each requirement. */
  limits: AgentLimits;
  tries: number;
  account: Account;
  transcriptFolder: string;
  signal: AbortSignal;
  redact(text: string): string;
  notify(message: string): void;
}

export interface DraftOutcome extends Partial<ReturnType<Transcript['spend']>> {
  requirement: string;
  /** `fault` is a failure of the provider, the sandbox or the budget, and says nothing about the model. */
  outcome: 'kept' | 'rejected' | 'no-draft' | 'fault' | 'not-started';
  /** The id of the draft that was kept. */
  draft?: string;
  rejections: Rejection[];
  detail?: string;
}

const MAX_LAST_WORDS_LENGTH = 500;

/** Drafts for each in turn, saving as it goes. After a fault it starts no further one. */
export async function draftAll(
  requirements: readonly Requirement[],
  drafting: Drafting,
): Promise<DraftOutcome[]> {
  const outcomes: DraftOutcome[] = [];
  for (const requirement of requirements) {
    const isStopped = outcomes.some(({ outcome }) => outcome === 'fault');
    outcomes.push(
      isStopped
        ? { requirement: requirement.id, outcome: 'not-started', rejections: [] }
        : await draftOne(requirement, drafting),
    );
  }
  return outcomes;
}

async function draftOne(requirement: Requirement, drafting: Drafting): Promise<DraftOutcome> {
  const { task, bench, endpoint, limits, tries, account, signal, redact } = drafting;
  const notify = (message: string): void => drafting.notify(`${requirement.id}: ${message}`);
  notify(`${endpoint.name} is drafting.`);
  const place = freePlace(task, requirement.id);
  const materials = await materialsFor(task, await bench.rehearse());
  const submissions = new Submissions({ place, requirementId: requirement.id, tries, bench, redact, notify });
  const transcript = new Transcript({
    sessionId: place.id,
    agentName: 'builtin',
    agentVersion: packageVersion,
    model: endpoint.name,
  });
  const assignment = { requirement, draftId: place.id, notes: notesOn(requirement, task) };
  const job: AgentJob = {
    task,
    seed: 0,
    instruction: assignmentPrompt(task, assignment, materials),
    docs: new Map(),
    // Its tools read from memory and write nothing.
    workspace: '',
    workbench: () => Promise.reject(new Fault('sandbox', 'A drafter has no workspace.')),
    skills: [],
    limits,
    account,
    transcript,
    signal,
    notify,
  };
  const tools = [...readingTools(materials), submissions.tool];

  let ending: Pick<DraftOutcome, 'outcome' | 'draft' | 'detail'>;
  try {
    const stop = await builtinAgent(endpoint, { tools, system: systemPrompt(tries) }).work(job);
    ending = await conclude(submissions, stop, transcript, drafting);
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof Fault)) throw error;
    ending = { outcome: 'fault', detail: error.message };
  } finally {
    await saveTranscript(transcript, place.id, drafting);
  }
  if (ending.outcome === 'kept') notify('a draft is kept.');
  return {
    requirement: requirement.id,
    ...ending,
    rejections: submissions.rejections,
    ...transcript.spend(),
  };
}

async function conclude(
  { kept, rejections }: Submissions,
  stop: AgentStop,
  transcript: Transcript,
  { endpoint, tries }: Drafting,
): Promise<Pick<DraftOutcome, 'outcome' | 'draft' | 'detail'>> {
  if (!kept) {
    const detail = rejections.length < tries ? describeStop(stop, transcript) : undefined;
    return { outcome: rejections.length > 0 ? 'rejected' : 'no-draft', detail };
  }
  const { text, trial } = kept;
  const draftedAt = new Date().toISOString();
  const record = { canary: CANARY, draftedBy: endpoint.name, draftedAt, drafted: textDigest(text), trial };
  await saveNewDraft({ ...text, record });
  return { outcome: 'kept', draft: text.id };
}

function describeStop({ stoppedBy, detail }: AgentStop, transcript: Transcript): string {
  if (stoppedBy !== 'agent') return detail ?? `The model reached its limit on ${stoppedBy}.`;
  const lastWords = transcript.toJSON().steps.at(-1)?.message;
  return lastWords ? `The model stopped: ${clip(lastWords, MAX_LAST_WORDS_LENGTH)}` : 'The model stopped.';
}

function notesOn(requirement: Requirement, task: DraftableTask): string[] {
  const isRejected = (draft: Draft): boolean =>
    stateOf(draft, task) === 'rejected' && requirementOf(draft, task)?.id === requirement.id;
  return readDrafts(task)
    .drafts.filter(isRejected)
    .flatMap(({ record }) => record.review?.note ?? []);
}

async function saveTranscript(transcript: Transcript, name: string, drafting: Drafting): Promise<void> {
  const { transcriptFolder: folder, redact } = drafting;
  await mkdir(folder, { recursive: true });
  await writeFileAtomic(join(folder, name + TRANSCRIPT_SUFFIX), redact(JSON.stringify(transcript, null, 2)));
}
