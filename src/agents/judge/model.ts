import type { ModelMessage } from 'ai';
import type { JudgeReply, JudgeRequest } from '../../contract/judge.js';
import { Fault } from '../../support/errors.js';
import { AgentClock } from '../builtin/clock.js';
import { type Connection, connect } from '../builtin/connection.js';
import { requestReply } from '../builtin/request.js';
import { Retrier } from '../builtin/retry.js';
import type { Endpoint } from '../endpoint.js';
import { type PriceOverrides, pricerFor } from '../prices.js';

const TIME_PER_QUESTION_MS = 20 * 60_000;

/** Puts one question to a model, with the built-in agent's retries. */
export async function askModel(
  endpoint: Endpoint,
  request: JudgeRequest,
  notify: (message: string) => void,
  prices?: PriceOverrides,
): Promise<JudgeReply> {
  const { system, signal = new AbortController().signal } = request;
  // The prefix worth caching ends with the submission, not with the newest message.
  const { cacheMarker, ...connection } = await connect(endpoint);
  const messages = messagesOf(request, cacheMarker);
  const clock = new AgentClock(TIME_PER_QUESTION_MS);
  const retrier = new Retrier({ signal, notify, limits: { timeMs: TIME_PER_QUESTION_MS } }, endpoint, clock);
  const answer = await retrier.call((silenceMs) =>
    requestReply({ connection, system, messages, tools: [], clock, silenceMs, signal }),
  );

  if (answer.kind === 'stop' && answer.stop.stoppedBy === 'time') {
    throw new Fault(
      'model-api',
      `${endpoint.name} had not finished after ${TIME_PER_QUESTION_MS / 60_000} minutes.`,
    );
  }
  // The submission is within the stated limit, so a small context window is not the solution's fault.
  if (answer.kind === 'stop' || answer.reply.ending === 'context-full') {
    throw new Fault(
      'model-api',
      `The code does not fit in the context window of ${endpoint.name}. Choose another judge.`,
    );
  }
  const { message, usage } = answer.reply.step;
  const price = await pricerFor(endpoint.name, prices);
  return { kind: 'answer', text: message, usage, costUsd: usage && price(usage), isBilled: true };
}

function messagesOf(request: JudgeRequest, cacheMarker: Connection['cacheMarker']): ModelMessage[] {
  const opening: ModelMessage = {
    role: 'user',
    content: [
      { type: 'text', text: request.material, providerOptions: cacheMarker },
      { type: 'text', text: request.question },
    ],
  };
  const retries = request.rejected.flatMap(({ answer, correction }): ModelMessage[] => [
    // Providers refuse an empty message.
    { role: 'assistant', content: answer.trim() || '(no answer)' },
    { role: 'user', content: correction },
  ]);
  return [opening, ...retries];
}
