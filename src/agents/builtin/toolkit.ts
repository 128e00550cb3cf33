import type { Research } from '../../contract/task.js';
import { plural } from '../../support/text.js';
import type { AgentJob } from '../agent.js';
import { SHARED_SKILLS_FOLDER } from '../skills/install.js';
import type { Skill } from '../skills/skill.js';
import type { BuiltinOptions } from './agent.js';
import { LiveSite } from './research/live-site.js';
import { OfflineSite } from './research/offline-site.js';
import { workbenchBrowserTools } from './tools/browser.js';
import { readDoc, searchDocs } from './tools/docs.js';
import { editFile, readFile, writeFile } from './tools/files.js';
import { shell } from './tools/shell.js';
import { siteTools } from './tools/site.js';
import { readSkill } from './tools/skill.js';
import { submitTool } from './tools/submit.js';
import type { Tool } from './tools/tool.js';

/** What the model may do in one job, and what it is told about that. */
export interface Toolkit {
  system: string;
  tools: readonly Tool[];
  /** Added to the last tool result before the final turn. */
  lastTurnNotice?: string;
}

const WORKSPACE_TOOLS: readonly Tool[] = [shell, readFile, writeFile, editFile];

const STANDARD_PROMPT = `You are a software engineer, working alone on the task in the next message.
Use the tools to do the work. Nobody will answer a question, so decide for yourself.
Only the files that you leave in the workspace count.
A reply without a tool call ends your work, so send one only when you have finished.`;

export function toolkitFor(job: AgentJob, options: BuiltinOptions): Toolkit {
  const toolkit = taskToolkit(job, options);
  if (job.skills.length === 0) return toolkit;
  const system = `${toolkit.system}\n\n${skillsPrompt(job.skills, toolkit.tools.includes(shell))}`;
  return { ...toolkit, system, tools: [...toolkit.tools, readSkill] };
}

/** Like the agent CLIs, it gives only names and descriptions, and leaves it to the model to read more. */
function skillsPrompt(skills: readonly Skill[], hasShell: boolean): string {
  return [
    'You have skills: instructions for certain kinds of work. When one fits the task, read it with read_skill first.',
    ...(hasShell ? [`The shell finds a skill's files in ~/${SHARED_SKILLS_FOLDER}/NAME.`] : []),
    ...skills.map(({ name, description }) => `- ${name}: ${description.replace(/\s+/g, ' ')}`),
  ].join('\n');
}

function taskToolkit(job: AgentJob, options: BuiltinOptions): Toolkit {
  const { research } = job.task;
  const liveSite = research && options.live && new LiveSite(research, options.live, options.livePatience);
  if (!research || options.shell) {
    const docsTools = liveSite ? siteTools(liveSite) : [searchDocs, readDoc];
    const browserTools = job.task.offersBrowser ? workbenchBrowserTools(options) : [];
    return { system: STANDARD_PROMPT, tools: [...WORKSPACE_TOOLS, ...docsTools, ...browserTools] };
  }
  const site = liveSite ?? new OfflineSite(job.docs, research.docsOrigin);
  return {
    system: researchPrompt(research, job.limits.turns),
    tools: [...siteTools(site), submitTool(research.answerFile)],
    lastTurnNotice: '[Your next reply is your last. Call submit in it.]',
  };
}

function researchPrompt({ answerFile, docsOrigin }: Research, turns: number): string {
  return `You are a software engineer, working alone on the task in the next message.
Nobody will answer a question, so decide for yourself.
The provider's documentation is at ${docsOrigin}. Search it with search_docs and read it with fetch_url.
You have no shell and no files, and you cannot run code.
You have ${plural(turns, 'turn')}. Each reply is one turn, and may hold several tool calls.
Before they run out, call submit with the whole of ${answerFile}. Only what you submit counts, and submitting ends your work.
A reply without a tool call also ends your work, with nothing submitted.`;
}
