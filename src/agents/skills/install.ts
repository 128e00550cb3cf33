import { type FileTree, prefixTree } from '../../contract/files.js';
import type { Sandbox } from '../../sandbox/sandbox.js';
import type { AgentJob } from '../agent.js';
import { writeHomeFiles } from '../home-files.js';
import type { Skill } from './skill.js';

/** Beneath the home folder: where agents that have no folder of their own find skills. */
export const SHARED_SKILLS_FOLDER = '.agents/skills';

/** The files for `writeHomeFiles` that put each skill at `folder/NAME`. */
export function skillHomeFiles(skills: readonly Skill[], folder: string): FileTree {
  return new Map(skills.flatMap(({ name, files }) => [...prefixTree(`${folder}/${name}`, files)]));
}

/** The same job, but each sandbox that it opens has the skills in the shared folder, named by PAYGYM_SKILLS_DIR. */
export function withSkillsInstalled(job: AgentJob): AgentJob {
  if (job.skills.length === 0) return job;
  const files = skillHomeFiles(job.skills, SHARED_SKILLS_FOLDER);
  const homes = new WeakMap<Sandbox, string>();
  return {
    ...job,
    async workbench(extras) {
      const workbench = await job.workbench(extras);
      const home = homes.get(workbench.sandbox) ?? (await writeHomeFiles(workbench.sandbox, files));
      homes.set(workbench.sandbox, home);
      const env = { ...workbench.env, PAYGYM_SKILLS_DIR: `${home}/${SHARED_SKILLS_FOLDER}` };
      return { ...workbench, env };
    },
  };
}
