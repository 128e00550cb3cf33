import type { AgentStop } from '../agents/agent.js';
import { type ChosenLimits, limitsFor } from '../agents/limits.js';
import type { Account } from '../agents/meter.js';
import type { Transcript } from '../agents/transcript.js';
import { CANARY, filesWithCanary } from '../contract/canary.js';
import { type FileTree, filterTree } from '../contract/files.js';
import type { Task } from '../contract/task.js';
import { instructionOf } from '../contract/texts.js';
import { patchBetween } from '../grade/patch.js';
import { writeWorkspace } from '../grade/workspace.js';
import type { SandboxBackend } from '../sandbox/sandbox.js';
import { makeScratchFolder, removeFolder } from '../support/scratch.js';
import { clip } from '../support/text.js';
import type { FinishedWork } from './folder-writer.js';
import type { Assignment } from './plan.js';
import { givenOf } from './snapshot-index.js';
import { takeSolverWork } from './solution.js';
import { WorkbenchSupply } from './workbench.js';

export interface WorkContext {
  backend: SandboxBackend;
  limits: ChosenLimits;
  account: Account;
  shell: boolean;
  signal: AbortSignal;
  notify(message: string): void;
}

/** Comparing a file takes hundreds of bytes for each line, so a large one could end the whole process. */
const MAX_COMPARED_BYTES = 2 * 1024 * 1024;

/**
 * Gives the agent a fresh workspace, lets it work, stops everything it started, and freezes what it left. `store` is
 * called before any tidying up, since a kill until it is done costs the work.
 */
export async function doWork(
  assignment: Assignment,
  transcript: Transcript,
  context: WorkContext,
  store: (work: FinishedWork) => Promise<void>,
): Promise<FinishedWork> {
  const { task, attempt } = assignment;
  const workspace = await makeScratchFolder('work');
  try {
    const starter = await task.starter(attempt.seed);
    await writeWorkspace(workspace, task, attempt.seed, starter);
    const given = givenOf(task, starter);
    const startedAt = performance.now();
    const stop = await letAgentWork(assignment, workspace, transcript, context);
    const durationMs = Math.round(performance.now() - startedAt);
    const { snapshot, flags } = await freeze(workspace, task);
    if (JSON.stringify(transcript).includes(CANARY))
      flags.push('The canary of a hidden file is in the transcript.');
    const { patch, omitted } = boundedPatch(starter, snapshot);
    if (omitted.length > 0) flags.push(clip(`Too large for patch.diff: ${omitted.join(', ')}.`, 1000));
    const record = { ...stop, durationMs, ...transcript.spend(), flags };
    const work = { record, snapshot, given, patch };
    await store(work);
    return work;
  } finally {
    await removeFolder(workspace);
  }
}

function boundedPatch(starter: FileTree, snapshot: FileTree): { patch: string; omitted: string[] } {
  const omitted = [...snapshot]
    .filter(([path, { data }]) => data.length > MAX_COMPARED_BYTES && !starter.get(path)?.data.equals(data))
    .map(([path]) => path);
  const isCompared = (path: string): boolean => !omitted.includes(path);
  return { patch: patchBetween(filterTree(starter, isCompared), filterTree(snapshot, isCompared)), omitted };
}

async function letAgentWork(
  { task, agent, skills, attempt: { seed } }: Assignment,
  workspace: string,
  transcript: Transcript,
  { backend, limits, account, shell, signal, notify }: WorkContext,
): Promise<AgentStop> {
  const supply = new WorkbenchSupply(backend, task, seed, workspace);
  try {
    const stop = await agent.work({
      task,
      seed,
      instruction: instructionOf(task),
      docs: await task.docs(seed),
      workspace,
      workbench: (extras) => supply.get(extras),
      skills,
      limits: limitsFor(task, limits, shell),
      account,
      transcript,
      signal,
      notify,
    });
    signal.throwIfAborted();
    supply.assertServed();
    return stop;
  } finally {
    await supply.close();
  }
}

async function freeze(workspace: string, task: Task): Promise<{ snapshot: FileTree; flags: string[] }> {
  const { files, skipped, emptyBecause } = await takeSolverWork(workspace, task);
  const leaks = filesWithCanary(files);
  const flags = [];
  if (emptyBecause) flags.push(`The workspace was graded as empty, because ${emptyBecause}.`);
  if (skipped.length > 0) flags.push(clip(`Left out of the snapshot: ${skipped.join(', ')}.`, 1000));
  if (leaks.length > 0) flags.push(clip(`The canary of a hidden file is in ${leaks.join(', ')}.`, 1000));
  return { snapshot: files, flags };
}
