// A task whose own mistakes come out as errors that name the pack's file.
import type { FileTree } from '../contract/files.js';
import type { Mutant, Practice, Task, TaskPack } from '../contract/task.js';
import { Fault, UsageError } from '../support/errors.js';
import { packError, thrownBy } from './errors.js';

interface Promised<Result> {
  description: string;
  isKept(result: Result | undefined): boolean;
}

const FILES: Promised<FileTree> = {
  description: 'a Map from paths to files, as layOverlays() and textFile() make them',
  isKept: (tree) => tree instanceof Map && [...tree.values()].every((file) => Buffer.isBuffer(file?.data)),
};

const PRACTICE: Promised<Practice> = {
  description: '{ ports, connect(), close() }',
  isKept: (practice) =>
    Array.isArray(practice?.ports) &&
    typeof practice.connect === 'function' &&
    typeof practice.close === 'function',
};

const MUTANTS: Promised<readonly Mutant[]> = { description: 'an array of mutants', isKept: Array.isArray };

/** Checks and `startWorld` are not guarded: the grader knows which of their errors are verdicts. */
export function guardTask(task: Task, pack: TaskPack): Task {
  function guarded<Result>(
    name: string,
    call: (seed: number) => Promise<Result>,
    promised: Promised<Result>,
  ): (seed: number) => Promise<Result> {
    const label = `${name}() of ${task.id}`;
    return async (seed) => {
      let result: Result;
      try {
        result = await call.call(task, seed);
      } catch (error) {
        throw error instanceof UsageError || error instanceof Fault ? error : thrownBy(pack, label, error);
      }
      if (promised.isKept(result)) return result;
      throw packError({ file: pack.entryFile }, `${label} must return ${promised.description}.`);
    };
  }

  return {
    ...task,
    starter: guarded('starter', task.starter, FILES),
    reference: guarded('reference', task.reference, FILES),
    docs: guarded('docs', task.docs, FILES),
    baselines: task.baselines.map((baseline) => ({
      ...baseline,
      files: guarded(`${baseline.id}.files`, (seed) => baseline.files(seed), FILES),
    })),
    ...(task.startPractice && { startPractice: guarded('startPractice', task.startPractice, PRACTICE) }),
    ...(task.seededMutants && { seededMutants: guarded('seededMutants', task.seededMutants, MUTANTS) }),
  };
}
