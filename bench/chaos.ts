import { applyEdits, loadTasks, type Mutant, type Task } from 'paygym';
import { searchChaos } from '../src/chaos/search.js';
import { clip } from '../src/support/text.js';
import { type Figure, seconds } from './measure.js';

const SPEED_HISTORIES = 20;
const SURVIVED_HISTORIES = 200;
const FIND_WITHIN_MS = 60_000;
const MIN_FOUND_SHARE = 0.9;
const MAX_STEPS = 8;
const REPLAYS = 10;
const RISKS = ['race', 'crash', 'lost-reply'];

/** Histories a minute, boots and restarts included. */
export async function benchChaos(): Promise<Figure[]> {
  const tasks = await loadTasks(['alipay/page-pay/advanced']);
  return Promise.all(tasks.map((task) => survive(task, SPEED_HISTORIES)));
}

/** `words` select tasks. */
export async function benchChaosReferences(words: readonly string[]): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const task of await tasksWithChaos(words)) {
    figures.push(progress(await survive(task, SURVIVED_HISTORIES)));
  }
  return figures;
}

/** `words` select tasks, and those written `mutant=ID` select mutants. */
export async function benchChaosMutants(words: readonly string[]): Promise<Figure[]> {
  const ids = words.flatMap((word) => /^mutant=(.+)/.exec(word)?.[1] ?? []);
  const tasks = await tasksWithChaos(words.filter((word) => !word.startsWith('mutant=')));
  const hunts: Hunt[] = [];
  for (const task of tasks) {
    const mutants = ids.length > 0 ? task.mutants.filter(({ id }) => ids.includes(id)) : riskyMutants(task);
    for (const mutant of mutants) {
      const hunted = await hunt(task, mutant);
      progress(hunted.figure);
      hunts.push(hunted);
    }
  }
  if (hunts.length === 0) throw new Error(`No mutant matches ${words.join(' ')}.`);

  const found = hunts.flatMap((hunted) => hunted.found ?? []);
  const inTime = found.filter(({ searchMs }) => searchMs <= FIND_WITHIN_MS);
  const ofFound = (name: string, count: number): Figure => ({
    name,
    value: `${count} of ${found.length}`,
    target: 'all',
    isMet: count === found.length,
  });
  return [
    ...hunts.map(({ figure }) => figure),
    {
      name: `found within ${FIND_WITHIN_MS / 1000} s`,
      value: `${inTime.length} of ${hunts.length}`,
      target: `${MIN_FOUND_SHARE * 100}%`,
      isMet: inTime.length >= hunts.length * MIN_FOUND_SHARE,
    },
    { name: 'time to find', value: seconds(found.map(({ searchMs }) => searchMs)) },
    ofFound(`shrunk to ${MAX_STEPS} steps or fewer`, found.filter(({ steps }) => steps <= MAX_STEPS).length),
    ofFound(
      `replayed ${REPLAYS} times of ${REPLAYS}`,
      found.filter(({ replays }) => replays === REPLAYS).length,
    ),
  ];
}

async function tasksWithChaos(selectors: readonly string[]): Promise<Task[]> {
  const tasks = await loadTasks(selectors.length > 0 ? selectors : undefined);
  return tasks.filter((task) => task.chaos);
}

/** The mutants that an item about a race, a crash or a lost reply must catch. */
function riskyMutants({ items, mutants }: Task): Mutant[] {
  const isRisky = (item: object): boolean =>
    'risks' in item && Array.isArray(item.risks) && item.risks.some((risk) => RISKS.includes(risk));
  const ids = items.filter(isRisky).map(({ id }) => id);
  return mutants.filter(({ caughtBy }) => caughtBy.some((id) => ids.includes(id)));
}

async function survive(task: Task, seeds: number): Promise<Figure> {
  const result = await searchChaos(task, await task.reference(0), { seeds });
  const { tried, searchMs, finding, reason, inconclusive } = result;
  for (const undecided of inconclusive)
    console.error(`${task.id}, seed ${undecided.seed}: ${undecided.reason}`);
  const perMinute = Math.round((tried.histories * 60_000) / searchMs);
  const ending = finding ? `FOUND ${finding.invariant.id}: ${finding.replay}` : (reason ?? 'nothing found');
  return {
    name: `${task.id}: the reference`,
    value: `${tried.histories} histories (${tried.steps} steps, ${inconclusive.length} undecided), ${perMinute} a minute, ${ending}`,
    target: `survives ${seeds}`,
    isMet: !finding && tried.histories === seeds,
  };
}

interface Hunt {
  figure: Figure;
  found?: { searchMs: number; steps: number; replays: number };
}

/** Each replay has a boot of its own. */
async function hunt(task: Task, mutant: Mutant): Promise<Hunt> {
  const name = `${task.id}: ${mutant.id}`;
  const files = applyEdits(await task.reference(0), mutant.edits);
  const { finding, tried, searchMs, durationMs } = await searchChaos(task, files, { timeMs: FIND_WITHIN_MS });
  if (!finding) return { figure: { name, value: `not found in ${tried.histories} histories` } };

  let replays = 0;
  for (let count = 0; count < REPLAYS; count++) {
    const again = await searchChaos(task, files, { replay: finding.replay });
    if (again.finding?.invariant.id === finding.invariant.id) replays += 1;
  }
  const steps = finding.replay.split(',').length;
  const times = `found in ${Math.round(searchMs / 1000)} s, shrunk in ${Math.round((durationMs - searchMs) / 1000)} s`;
  const story = `${finding.invariant.id}: ${clip(finding.replay, 120)}`;
  return {
    figure: { name, value: `${times} to ${steps} steps, replayed ${replays} of ${REPLAYS}\n${story}` },
    found: { searchMs, steps, replays },
  };
}

/** A sweep takes an hour, so each figure is shown as it comes. */
function progress(figure: Figure): Figure {
  console.error(`${figure.name}: ${figure.value}`);
  return figure;
}
