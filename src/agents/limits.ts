import type { Task } from '../contract/task.js';
import { type AgentLimits, DEFAULT_AGENT_LIMITS } from './agent.js';

/** The limits as the user chose them. */
export interface ChosenLimits extends Omit<AgentLimits, 'turns'> {
  /** Null leaves it to each task. */
  turns: number | null;
}

/** With `shell`, a research task is worked on like any other, so it gets the standard number of turns. */
export function limitsFor(task: Task, chosen: ChosenLimits, shell: boolean): AgentLimits {
  const taskTurns = shell ? undefined : task.research?.turns;
  return { ...chosen, turns: chosen.turns ?? taskTurns ?? DEFAULT_AGENT_LIMITS.turns };
}
