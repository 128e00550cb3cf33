// `npm run bench` measures speed and memory. `npm run bench -- NAME` runs one part.
// Whatever follows the name of a sweep says which tasks it takes.
import { availableParallelism, cpus } from 'node:os';
import Table from 'cli-table3';
import { benchAlipay } from './alipay.js';
import { benchChaos, benchChaosMutants, benchChaosReferences } from './chaos.js';
import { benchCheck } from './check.js';
import { benchGrading } from './grading.js';
import { type Figure, rsaSignaturesPerSecond } from './measure.js';
import { benchSuite } from './quick-suites.js';
import { benchReport } from './report.js';
import { benchRunnerMemory } from './runner-memory.js';
import { benchScale } from './scale.js';
import { benchStability } from './stability.js';
import { benchFreshClone, benchStartUp } from './start-up.js';
import { benchStripe } from './stripe.js';
import { benchWorkers } from './workers.js';

const words = process.argv.slice(2);
const SWEEPS = ['stability', 'chaos-mutants', 'chaos-references'];
const partCount = words.findIndex((word) => SWEEPS.includes(word)) + 1 || words.length;

const PARTS: Record<string, () => Promise<Figure[]>> = {
  grading: benchGrading,
  api: () => benchSuite('api', 1500),
  checkout: () => benchSuite('checkout', 1000),
  'start-up': benchStartUp,
  alipay: benchAlipay,
  stripe: benchStripe,
  report: benchReport,
  memory: benchRunnerMemory,
  scale: benchScale,
  workers: benchWorkers,
  check: benchCheck,
  chaos: benchChaos,
  'fresh-clone': benchFreshClone,
  'chaos-mutants': () => benchChaosMutants(words.slice(partCount)),
  'chaos-references': () => benchChaosReferences(words.slice(partCount)),
  stability: () => benchStability(words.slice(partCount)),
};
/** A sweep takes minutes for each task, so it runs only when it is named. */
const DEFAULT_PARTS = Object.keys(PARTS).filter((name) => !SWEEPS.includes(name));

const names = partCount > 0 ? words.slice(0, partCount) : DEFAULT_PARTS;
const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node.js ${process.versions.node}`);
console.log(`Bare RSA-2048 on one core: ${rsaSignaturesPerSecond()} signatures a second`);
for (const name of names) {
  const table = new Table({
    head: [name, 'measured', 'target'],
    style: { head: [], border: [], compact: true },
  });
  for (const { name: figure, value, target, isMet } of (await PARTS[name]?.()) ?? []) {
    table.push([figure, value, target ? `${target}: ${isMet ? 'met' : 'MISSED'}` : '']);
  }
  console.log(table.toString());
}
