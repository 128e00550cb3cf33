// What the exported Python package asks of paygym.
import { z } from 'zod';
import { DEFAULT_AGENT_LIMITS } from '../../agents/agent.js';
import { builtinAgent } from '../../agents/builtin/agent.js';
import { resolveEndpoint } from '../../agents/endpoint.js';
import { Transcript } from '../../agents/transcript.js';
import { mergeTrees, textFile } from '../../contract/files.js';
import { DETERMINISTIC_LAYERS } from '../../contract/layers.js';
import { instructionOf } from '../../contract/texts.js';
import { Grader } from '../../grade/grader.js';
import { RunBudget } from '../../run/budget.js';
import { loadTask, loadTasks } from '../../run/catalogue.js';
import { preflight } from '../../run/preflight.js';
import { rewardOf } from '../../run/training.js';
import { doWork, type WorkContext } from '../../run/work.js';
import { sandboxBackend } from '../../sandbox/backends.js';
import { SANDBOX_KINDS } from '../../sandbox/sandbox.js';
import { packageVersion } from '../../support/paths.js';
import { researchOf } from './environment.js';

const base = z.object({ sandbox: z.enum(SANDBOX_KINDS) });
const example = base.extend({ task: z.string(), seed: z.int().min(0) });

const describeSchema = base.extend({ action: z.literal('describe'), tasks: z.array(z.string()).min(1) });
const workSchema = example.extend({
  action: z.literal('work'),
  model: z.string(),
  baseUrl: z.string(),
  key: z.string(),
  system: z.string().nullable(),
});
const gradeSchema = example.extend({ action: z.literal('grade'), answer: z.string().nullable() });
const requestSchema = z.discriminatedUnion('action', [describeSchema, workSchema, gradeSchema]);

interface Caller {
  signal: AbortSignal;
  notify(message: string): void;
}

export function answerRequest(json: unknown, caller: Caller): Promise<object> {
  const request = requestSchema.parse(json);
  switch (request.action) {
    case 'describe':
      return describe(request, caller);
    case 'work':
      return work(request, caller);
    case 'grade':
      return grade(request, caller);
  }
}

/** Fails when the tasks cannot be graded here, before any model is paid. */
async function describe(request: z.infer<typeof describeSchema>, { notify }: Caller): Promise<object> {
  const tasks = await loadTasks(request.tasks);
  await preflight(tasks, { layers: DETERMINISTIC_LAYERS, sandbox: request.sandbox }, notify);
  return { tasks: tasks.map((task) => ({ id: task.id, instruction: instructionOf(task) })) };
}

/** Lets the built-in agent work, through the endpoint at which verifiers records the model's turns. */
async function work(request: z.infer<typeof workSchema>, caller: Caller): Promise<object> {
  const task = await loadTask(request.task);
  const { answerFile } = researchOf(task);
  const keys = { COMPATIBLE_API_KEY: request.key };
  const endpoint = resolveEndpoint(`compatible/${request.model}`, request.baseUrl, keys);
  const agent = builtinAgent(endpoint, { system: request.system ?? undefined });
  const solver = { agent: agent.name, model: endpoint.name, baseline: false };
  const attempt = { ...solver, id: 'rollout', task: task.id, trial: 1, seed: request.seed };
  const transcript = new Transcript({
    sessionId: attempt.id,
    agentName: agent.name,
    agentVersion: packageVersion,
    model: agent.model,
  });
  const context: WorkContext = {
    ...caller,
    backend: sandboxBackend(request.sandbox),
    limits: { ...DEFAULT_AGENT_LIMITS, turns: null },
    account: new RunBudget(undefined, undefined).account(() => {}),
    shell: false,
  };
  // verifiers keeps the answer, so there is nothing to store.
  const { record, snapshot } = await doWork(
    { task, agent, skills: [], attempt },
    transcript,
    context,
    async () => {},
  );
  return { answer: snapshot.get(answerFile)?.data.toString() ?? null, stoppedBy: record.stoppedBy };
}

async function grade(request: z.infer<typeof gradeSchema>, { signal }: Caller): Promise<object> {
  const { seed, answer, sandbox } = request;
  const task = await loadTask(request.task);
  const submitted = new Map(answer === null ? [] : [[researchOf(task).answerFile, textFile(answer)]]);
  const files = mergeTrees(await task.starter(seed), submitted);
  const grader = new Grader({ sandbox });
  try {
    const result = await grader.grade(task, files, { seed, signal });
    return { reward: rewardOf(result), grade: result };
  } finally {
    await grader.close();
  }
}
