import { createHash } from 'node:crypto';
import type { FileTree } from '../../contract/files.js';
import type { ItemResult, ItemStatus } from '../../contract/grade.js';
import type { Judge, JudgeRecord, JudgeRequest, JudgeUsage } from '../../contract/judge.js';
import { LAYER_WEIGHTS } from '../../contract/layers.js';
import type { JudgedItem, Task } from '../../contract/task.js';
import { statementOf } from '../../contract/texts.js';
import { Fault, messageOf } from '../../support/errors.js';
import { clip, plural } from '../../support/text.js';
import { readAnswer } from './answer.js';
import { correctionText, fence, questionText, SYSTEM_PROMPT } from './prompt.js';
import type { ShownFiles } from './shown-files.js';
import { prepareSubmission } from './submission.js';

const ANSWER_TRIES = 3;
const MAX_TEXT_LENGTH = 2000;

export interface Judging {
  task: Task;
  files: FileTree;
  seed: number;
  signal?: AbortSignal;
}

export interface Judgement {
  results: ItemResult[] | Fault;
  record: JudgeRecord;
}

type Finding = { status: ItemStatus; happened: string } | { status: 'pending'; happened: string };

/** Puts a task's judged items to a judge. The judge does its own retrying, so a fault here is final. */
export async function judgeItems(judge: Judge, judging: Judging): Promise<Judgement> {
  const record: JudgeRecord = { model: judge.name, usage: null };
  let isPriced = true;
  const ask: Judge['ask'] = async (request) => {
    const reply = await judge.ask(request);
    if (reply.kind !== 'answer') return reply;
    if (reply.usage) record.usage = addUsage(record.usage, reply.usage);
    if (record.usage) delete record.unmetered;
    else if (reply.isBilled) record.unmetered = true;
    isPriced &&= reply.costUsd !== undefined;
    if (isPriced) record.costUsd = (record.costUsd ?? 0) + (reply.costUsd ?? 0);
    else delete record.costUsd;
    return reply;
  };
  try {
    return { results: await askAll(ask, judging), record };
  } catch (error) {
    judging.signal?.throwIfAborted();
    const kind = error instanceof Fault ? error.kind : 'grader';
    return { results: new Fault(kind, `The judge gave no verdict. ${messageOf(error)}`), record };
  }
}

async function askAll(ask: Judge['ask'], { task, files, seed, signal }: Judging): Promise<ItemResult[]> {
  const items = task.items.filter((item) => item.layer === 'judge');
  if (items.length === 0) return [];
  const submission = prepareSubmission(await task.starter(seed), files);
  if (submission.kind === 'untouched') {
    return items.map((item) => resultOf(item, 'fail', "The code is the starter's, so no judge was asked."));
  }
  if (submission.kind === 'too-large') {
    return items.map((item) => resultOf(item, 'no-evidence', submission.detail));
  }

  const material = fence(submission.text);
  const sent = [`Showed the judge ${plural(submission.files.size, 'file')} and the diff.`];
  if (submission.leftOut.length > 0) {
    sent.push(clip(`Left out: ${submission.leftOut.join(', ')}.`, MAX_TEXT_LENGTH));
  }
  const results: ItemResult[] = [];
  const pending: string[] = [];
  // In turn, so that the first request fills the provider's cache and an outage is waited out only once.
  for (const item of items) {
    const stated = task.requirements.find(({ id }) => id === item.requirement);
    const requirement = stated ? statementOf(stated) : '';
    const question = questionText(requirement, item.question);
    const id = `${digestOf(SYSTEM_PROMPT, submission.text)}-${digestOf(question)}`;
    const request = { id, system: SYSTEM_PROMPT, material, question, rejected: [], signal };
    const { status, happened } = await askUntilUsable(ask, request, submission.files);
    if (status === 'pending') pending.push(happened);
    else results.push(resultOf(item, status, happened, [...sent, `Asked: ${item.question}`]));
  }
  if (pending.length === 0) return results;
  throw new Fault('model-api', `It has ${plural(pending.length, 'question')} to answer. ${pending[0]}`);
}

async function askUntilUsable(ask: Judge['ask'], request: JudgeRequest, files: ShownFiles): Promise<Finding> {
  let { rejected } = request;
  for (let tries = 1; ; tries++) {
    request.signal?.throwIfAborted();
    const reply = await ask({ ...request, rejected });
    if (reply.kind === 'pending') return { status: 'pending', happened: reply.detail };
    const reading = readAnswer(reply.text, files);
    if (reading.kind === 'usable') {
      const { verdict, reasoning, quotes } = reading.answer;
      const lines = quotes.map(({ file, line, text }) => `${file}:${line}: ${clip(text, 200)}`);
      return { status: verdict, happened: [clip(reasoning, MAX_TEXT_LENGTH), ...lines].join('\n') };
    }
    if (tries === ANSWER_TRIES) {
      const happened = `None of the judge's ${ANSWER_TRIES} answers could be used. The last: ${reading.problem}`;
      return { status: 'no-evidence', happened: clip(happened, MAX_TEXT_LENGTH) };
    }
    rejected = [...rejected, { answer: reply.text, correction: correctionText(reading.problem) }];
  }
}

function resultOf(item: JudgedItem, status: ItemStatus, happened: string, sent: string[] = []): ItemResult {
  const { id, title, requirement, layer, dimension, severity } = item;
  const evidence = { sent, expected: title, happened };
  return {
    id,
    title,
    requirement,
    layer,
    dimension,
    severity,
    weight: LAYER_WEIGHTS[layer],
    status,
    evidence,
  };
}

function digestOf(...texts: string[]): string {
  return createHash('sha256').update(JSON.stringify(texts)).digest('hex').slice(0, 12);
}

function addUsage(total: JudgeUsage | null, more: JudgeUsage): JudgeUsage {
  return {
    inputTokens: (total?.inputTokens ?? 0) + more.inputTokens,
    outputTokens: (total?.outputTokens ?? 0) + more.outputTokens,
  };
}
