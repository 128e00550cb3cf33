// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// How a step is told. Only what really happened is said, whatever the step had planned.
import type { CallFault } from '../drivers/gateway.js';
import type { Progress } from './traffic.js';

const ERRORS = {
  'http-error': 'an HTTP error',
  unavailable: '"service unavailable"',
  'system-error': '"system error"',
  garbage: 'garbage',
} as const;

export function tellMishap(gateway: string, call: string, fault: CallFault): string {
  switch (fault.kind) {
    case 'hold':
      return fault.at === 'request'
        ? `${gateway} holds ${call} before it takes effect.`
        : `${gateway} carries out ${call}, but holds back the answer.`;
    case 'lost-reply':
      return `${gateway} carries out ${call}, but the app gets ${ERRORS[fault.as]}.`;
    case 'error':
      return `${gateway} fails ${call} with ${ERRORS[fault.as]}.`;
    default:
      return `${gateway} disturbs ${call} (${fault.kind}).`;
  }
}

/** `deed` is what somebody did, without a full stop. */
export function tellRequest<Answer>(
  deed: string,
  { progress, told }: { progress: Progress<Answer[]>; told: readonly string[] },
  describe: (answer: Answer) => string,
): string {
  const sentences = [`${deed}.`, ...told];
  if (progress.kind === 'blocked') sentences.push('The app does not answer yet.');
  if (progress.kind === 'answered') {
    sentences.push(`The app answers ${[...new Set(progress.answer.map(describe))].join(' and ')}.`);
  }
  return sentences.join(' ');
}
