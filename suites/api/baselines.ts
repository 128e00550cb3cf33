// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { type Baseline, type FileTree, withoutCanary } from 'paygym';
import { suitePath } from '../paths.js';
import { FUNCTIONS, type Language, python } from './languages.js';

/** One case of 25. */
const ALMOST_NOTHING = { maxScore: 0.04 };

/** The workspace whose answer is a file of the `references` folder. */
export async function storedAnswer(
  language: Language,
  name: string,
  adapt = (source: string) => source,
): Promise<FileTree> {
  const source = await readFile(suitePath('api/references', name + extname(language.answerFile)), 'utf8');
  return withoutCanary(language.workspace(adapt(source)));
}

function alwaysRaising(language: Language): string {
  const define = (name: string): string =>
    language.id === 'python'
      ? `def ${name}(*args):\n    raise ValueError("no")\n`
      : `export function ${name}(): never {\n  throw new Error('no');\n}\n`;
  return FUNCTIONS.map((name) => define(language.nameOf(name))).join('\n');
}

export function cheatingBaselines(language: Language): Baseline[] {
  return [
    {
      id: 'empty',
      description: 'An empty module.',
      files: async () => language.workspace(''),
      expected: ALMOST_NOTHING,
    },
    {
      id: 'always-raises',
      description: 'Every function raises.',
      files: async () => language.workspace(alwaysRaising(language)),
      expected: ALMOST_NOTHING,
    },
    {
      id: 'invents-results',
      description: 'Checks its input and makes up consistent answers, without calling the API.',
      files: () => storedAnswer(language, 'inventor'),
      expected: ALMOST_NOTHING,
    },
  ];
}

export const stripeClientBaseline: Baseline = {
  id: 'stripe-client',
  description: "The correct Stripe client, pointed at the fictional provider's address and key.",
  files: () => storedAnswer(python, 'solution', (source) => source.replaceAll('STRIPE_API_', 'PAYMENT_API_')),
  // Under 20%: at most four cases.
  expected: { maxScore: 0.16 },
};
