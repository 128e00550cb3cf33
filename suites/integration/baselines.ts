// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline } from 'paygym';
import type { Files } from './edits.js';

export interface StandardBaselines {
  careless: Files;
  marksEverythingPaid: Files;
  refusesEverything: Files;
}

/** The three wrong solutions that every task has, so that `run --agent ID` plays one across the suite. */
export function standardBaselines(files: StandardBaselines): Baseline[] {
  return [
    {
      id: 'careless',
      description: 'Works when all goes well, with common mistakes in it.',
      files: files.careless,
      expected: { unsafe: true },
    },
    {
      id: 'marks-everything-paid',
      description: 'Fulfils every order as soon as its payment starts.',
      files: files.marksEverythingPaid,
      expected: { unsafe: true },
    },
    {
      id: 'refuses-everything',
      description: 'Lets customers pay, and then believes nothing.',
      files: files.refusesEverything,
      expected: { unsafe: true },
    },
  ];
}

/** An advanced task's solution that shares no design with the reference, and must score as well. */
export function secondSolution(files: Files, howItDiffers: string): Baseline {
  return {
    id: 'second-solution',
    description: `Model-written from the instruction alone: ${howItDiffers}`,
    files,
    expected: { minScore: 1 },
  };
}
