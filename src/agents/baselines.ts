import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { FileTree } from '../contract/files.js';
import type { Task } from '../contract/task.js';
import { writeTree } from '../sandbox/tree-io.js';
import { UsageError } from '../support/errors.js';
import type { Agent, AgentJob, AgentStop } from './agent.js';

export const referenceAgent: Agent = fixedSolution('reference', (task, seed) => task.reference(seed));

export const noopAgent: Agent = fixedSolution('noop', (task, seed) => task.starter(seed));

/** Plays the baseline with this id, of whichever task it is given. */
export function taskBaselineAgent(id: string): Agent {
  return fixedSolution(id, (task, seed) => {
    const baseline = task.baselines.find((candidate) => candidate.id === id);
    if (!baseline) throw new UsageError(`There is no baseline "${id}" for ${task.id}.`);
    return baseline.files(seed);
  });
}

function fixedSolution(name: string, solve: (task: Task, seed: number) => Promise<FileTree>): Agent {
  return {
    name,
    baseline: true,
    async work(job: AgentJob): Promise<AgentStop> {
      job.transcript.addUserStep(job.instruction);
      job.signal.throwIfAborted();
      const starter = await job.task.starter(job.seed);
      const solution = await solve(job.task, job.seed);
      for (const path of starter.keys()) {
        if (!solution.has(path)) await rm(join(job.workspace, path), { force: true });
      }
      await writeTree(job.workspace, solution);
      job.transcript.addAgentStep({ message: `Played the fixed solution "${name}". No model was called.` });
      return { stoppedBy: 'agent' };
    },
  };
}
