import type { AgentJob, AgentStop } from '../agent.js';
import type { Endpoint } from '../endpoint.js';
import { Meter } from '../meter.js';
import type { BuiltinOptions } from './agent.js';
import { AgentClock } from './clock.js';
import { connect } from './connection.js';
import { type CallResult, History } from './history.js';
import { type Reply, requestReply } from './request.js';
import { Retrier } from './retry.js';
import { toolkitFor } from './toolkit.js';
import { callTool } from './tools/tool.js';

/** What the model is told when a reply holds no tool call although it had not finished. */
const REMINDERS: Partial<Record<Reply['ending'], string>> = {
  'cut-off': 'Your reply reached the output limit and was cut off. Go on, in smaller steps.',
  'malformed-call': 'Your tool call was malformed and did not run. Send it again.',
};

/** Asks the model, runs the tools that it calls, and repeats until it is done or reaches a limit. */
export async function runLoop(
  job: AgentJob,
  endpoint: Endpoint,
  options: BuiltinOptions,
): Promise<AgentStop> {
  const { transcript, limits, signal } = job;
  const { system: taskSystem, tools: taskTools, lastTurnNotice } = toolkitFor(job, options);
  const system = options.system ?? taskSystem;
  transcript.addSystemStep(system);
  transcript.addUserStep(job.instruction);

  const tools = options.tools ?? taskTools;
  const connection = await connect(endpoint);
  const meter = await Meter.open(job, endpoint);
  const clock = new AgentClock(limits.timeMs);
  const retrier = new Retrier(job, endpoint, clock, options.retry);
  const history = new History(connection);
  history.add({ role: 'user', content: job.instruction });

  for (let turn = 1; ; turn++) {
    signal.throwIfAborted();
    if (clock.ranOut()) return { stoppedBy: 'time' };
    const limit = meter.startCall();
    if (limit) return limit;

    const answer = await retrier.call((silenceMs) =>
      requestReply({ connection, system, messages: history.messages(), tools, clock, silenceMs, signal }),
    );
    if (answer.kind === 'stop') return answer.stop;

    const { reply } = answer;
    history.add(...reply.messages);
    const { usage, toolCalls } = reply.step;
    const estimate = () => ({ inputTokens: history.estimateTokens(), outputTokens: 0, cachedTokens: 0 });
    transcript.addAgentStep({ ...reply.step, costUsd: meter.charge(usage, estimate) });

    if (reply.ending === 'context-full')
      return { stoppedBy: 'tokens', detail: 'The context window is full.' };
    if (reply.ending === 'refused') return { stoppedBy: 'error', detail: 'The model refused to go on.' };
    if (toolCalls.length === 0) {
      const reminder = REMINDERS[reply.ending];
      if (!reminder) return { stoppedBy: 'agent' };
      transcript.addUserStep(reminder);
      history.add({ role: 'user', content: reminder });
      continue;
    }

    const results: CallResult[] = [];
    for (const call of toolCalls) {
      if (clock.ranOut()) return { stoppedBy: 'time' };
      const { text, screenshot, endsWork } = await callTool(tools, call, { job, clock });
      const precedesLastTurn = turn === limits.turns - 1 && call === toolCalls.at(-1) && !endsWork;
      const value = precedesLastTurn && lastTurnNotice ? `${text}\n\n${lastTurnNotice}` : text;
      transcript.addToolResult(call.id, value, screenshot);
      if (endsWork) return { stoppedBy: 'agent' };
      results.push({ call, text: value, screenshot });
    }
    history.addResults(results);
  }
}
