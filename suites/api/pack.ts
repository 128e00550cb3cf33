// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Pack, Task } from 'paygym';
import { suitePath } from '../paths.js';
import { cheatingBaselines, storedAnswer, stripeClientBaseline } from './baselines.js';
import { CHARGE_CASES } from './cases/charges.js';
import { CUSTOMER_CASES } from './cases/customers.js';
import { INTENT_CASES } from './cases/intents.js';
import { REFUND_CASES } from './cases/refunds.js';
import * as text from './instruction.js';
import { type Language, python, typescript } from './languages.js';
import { apiMutants } from './mutants.js';
import { type ApiProvider, dialectApi, stripeApi } from './providers.js';
import { type ApiWorld, startApiWorld } from './world.js';

const TURNS = 15;
const CASES = [...CHARGE_CASES, ...REFUND_CASES, ...CUSTOMER_CASES, ...INTENT_CASES];

type OwnParts = 'id' | 'title' | 'brief' | 'conventions' | 'reference';

function apiTask(language: Language, provider: ApiProvider, own: Pick<Task, OwnParts>): Task<ApiWorld> {
  const comment = language.id === 'python' ? '#' : '//';
  return {
    ...own,
    suite: 'api',
    requirements: text.REQUIREMENTS,
    items: CASES,
    assessesSafety: false,
    stack: language.stack,
    research: { answerFile: language.answerFile, turns: TURNS, ...provider.site },
    sources: [suitePath('api'), suitePath('precompile.ts')],
    starter: async () => language.workspace(`${comment} TASK.md says what goes here.\n`),
    docs: provider.docs,
    mutants: apiMutants(language, provider.keyVariable),
    baselines: cheatingBaselines(language),
    verifiedOnOneSeed: ['baselines', 'mutants'],
    async startPractice(seed) {
      const api = await provider.start(seed);
      return { ports: [api.port], connect: () => api.env, close: () => api.close() };
    },
    startWorld: (host) => startApiWorld(host, language, provider),
    isWorldBroken: async ({ solution }) => !solution.isAlive(),
  };
}

const stripePython = apiTask(python, stripeApi, {
  id: 'api/stripe-python',
  title: 'Write a Stripe client in Python, from the docs',
  brief: text.STRIPE_BRIEF,
  conventions:
    text.PYTHON_INTERFACE +
    text.stripeSetting(
      'Use the official `stripe` package (17.x), `requests`, `httpx` or the standard library.',
    ),
  reference: () => storedAnswer(python, 'solution'),
});

const stripeTypescript = apiTask(typescript, stripeApi, {
  id: 'api/stripe-typescript',
  title: 'Write a Stripe client in TypeScript, from the docs',
  brief: text.STRIPE_BRIEF,
  conventions:
    text.TYPESCRIPT_INTERFACE + text.stripeSetting('Use the official `stripe` package (23.x) or `fetch`.'),
  reference: () => storedAnswer(typescript, 'solution'),
});

const dialectPython: Task<ApiWorld> = {
  ...apiTask(python, dialectApi, {
    id: 'api/dialect-python',
    title: 'Write a client for an unfamiliar payment API in Python, from the docs',
    brief: text.DIALECT_BRIEF,
    conventions: text.PYTHON_INTERFACE + text.DIALECT_SETTING,
    reference: async (seed) => python.workspace((await import('./dialect/index.js')).dialectReference(seed)),
  }),
  baselines: [...cheatingBaselines(python), stripeClientBaseline],
  seedsToVerify: 20,
  verifiedOnOneSeed: ['mutants'],
};

const pack: Pack = { name: 'api', tasks: [stripePython, stripeTypescript, dialectPython] };

export default pack;
