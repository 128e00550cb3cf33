// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { ItemResult } from 'paygym';
import type { CheckFinding, CheckOptions, CheckReport } from '#internal';
import { inAppsWords } from './apps-words.js';
import { canHappen, type Entry, type Situation } from './library/entry.js';
import { LIBRARY } from './library/index.js';
import { DIED } from './task.js';

export const HAPPY_PATH = {
  id: 'happy-path',
  title: 'An honest payment and its notification leave the order paid and handed over once.',
};

const BREAKDOWN = {
  level: 'unsafe',
  expected: 'the app to keep running',
  cost: 'One request takes the app down, with every payment that it is handling.',
  fix: 'Catch the error in the route, and answer with an error status. Add --logs to the replay to see it.',
} as const;

type Outcomes = Pick<CheckReport, 'verdict' | 'findings' | 'passed' | 'notRun'>;

export function outcomesOf(
  results: readonly ItemResult[],
  situation: Situation,
  options: CheckOptions,
): Outcomes {
  const findings: CheckFinding[] = [];
  const passed = [HAPPY_PATH];
  const notRun: CheckReport['notRun'] = [];
  for (const entry of LIBRARY.filter((candidate) => canHappen(candidate, situation))) {
    const { id, title } = entry.scenario;
    const result = results.find((candidate) => candidate.id === id);
    if (result?.status === 'pass') passed.push({ id, title });
    else if (result?.status === 'fail') findings.push(findingOf(entry, result, situation, options));
    else notRun.push({ id, title, reason: result?.evidence.happened ?? 'Left out by --only.' });
  }
  const unsafe = findings.filter(({ level }) => level === 'unsafe');
  const advice = findings.filter(({ level }) => level === 'advice');
  const whenNothingFound = notRun.length > 0 ? 'incomplete' : 'safe';
  return {
    verdict: unsafe.length > 0 ? 'unsafe' : whenNothingFound,
    findings: [...unsafe, ...advice],
    passed,
    notRun,
  };
}

/** A running app that died cannot be started again to find the scenario that killed it. */
export function withLostApp(outcomes: Outcomes, { command, seed, only }: CheckOptions): Outcomes {
  const finding: CheckFinding = {
    id: 'keeps-running',
    title: 'The app stays up while it is checked.',
    ...BREAKDOWN,
    steps: [],
    happened: DIED.happened,
    fix: 'Look for the error in its output. With "start" in the config, paygym names the scenario that caused it.',
    timeline: [],
    replay: `${command} --seed ${seed}${only.length > 0 ? ` --only ${only.join(',')}` : ''}`,
  };
  return { ...outcomes, verdict: 'unsafe', findings: [finding, ...outcomes.findings] };
}

function findingOf(
  { isAdvice = false, cost, fix }: Entry,
  { id, title, evidence, loss, timeline = [] }: ItemResult,
  situation: Situation,
  { command, seed }: CheckOptions,
): CheckFinding {
  const finding: CheckFinding = {
    id,
    title,
    level: (typeof isAdvice === 'function' ? isAdvice(situation, loss) : isAdvice) ? 'advice' : 'unsafe',
    steps: evidence.sent,
    expected: evidence.expected,
    happened: inAppsWords(evidence.happened),
    cost,
    ...(loss && { loss }),
    fix,
    timeline,
    replay: `${command} --seed ${seed} --only ${id}`,
  };
  return evidence.happened === DIED.happened ? { ...finding, ...BREAKDOWN } : finding;
}
