import { isAlwaysVisible } from '../../sandbox/bubblewrap/mounts.js';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { UsageError } from '../../support/errors.js';
import type { Agent } from '../agent.js';
import type { Skill } from './skill.js';

export interface SkillChoice {
  /** Paths, or the names of our own skills and the packs'. */
  sources: readonly string[];
  /** The folders of the loaded packs' skills. */
  packSkills?: readonly string[];
  paired: boolean;
  agents: readonly Agent[];
  sandbox: SandboxKind;
}

/** Loads a run's skills, and refuses a study that could not show their effect. */
export async function selectSkills(choice: SkillChoice, warn: (message: string) => void): Promise<Skill[]> {
  const { sources, paired, agents, sandbox } = choice;
  if (sources.length === 0) {
    if (paired)
      throw new UsageError('--paired runs each attempt with and without a skill. Add --skill PATH.');
    return [];
  }
  // Most runs have no skill, and need no YAML parser.
  const { loadSkills } = await import('./load.js');
  const skills = await loadSkills(sources, choice.packSkills);
  if (agents.every(({ baseline }) => baseline)) {
    const cause = 'A baseline is a fixed solution and reads no skill.';
    if (paired) throw new UsageError(`${cause} For --paired, add -m MODEL or --agent-command.`);
    warn(`${cause} This run uses none.`);
    return [];
  }
  if (!paired) return skills;

  if (sandbox === 'none') {
    warn("With --sandbox none, an attempt without the skill can still read it from this computer's files.");
    return skills;
  }
  // A container sees none of the host's programs.
  if (sandbox === 'docker') return skills;
  const exposed = skills.find(({ folder }) => isAlwaysVisible(folder));
  if (exposed) {
    throw new UsageError(
      `${exposed.folder} lies among the system's programs, so attempts without the skill could read it. Move it elsewhere.`,
    );
  }
  return skills;
}
