import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { z } from 'zod';
import { unknownName } from '../../../support/nearest.js';
import { clip } from '../../../support/text.js';
import { SKILL_FILE, type Skill } from '../../skills/skill.js';
import { pageArguments, pageOf } from './page.js';
import { defineTool, type Tool } from './tool.js';

const MAX_LISTING_LENGTH = 8000;

export const readSkill: Tool = defineTool({
  name: 'read_skill',
  description: "Reads a skill's instructions, or another of its files. A long one comes in parts.",
  schema: z.object({
    name: z.string().min(1).max(200).describe("The skill's name."),
    path: z.string().max(1000).optional().describe(`A file within the skill. ${SKILL_FILE} by default.`),
    ...pageArguments,
  }),
  run({ name, path, start_line: startLine = 1, line_count: lineCount }, { job: { skills } }) {
    const skill = skills.find((candidate) => candidate.name === name);
    if (!skill) {
      const names = skills.map((candidate) => candidate.name);
      throw unknownName('skill', name, names);
    }
    const wanted = posix.normalize(path || SKILL_FILE).replace(/#[^/]*$/, '');
    const file = skill.files.get(wanted);
    if (!file) throw unknownName('file', wanted, [...skill.files.keys()], listFiles(skill));
    if (!isUtf8(file.data) || file.data.includes(0)) throw new Error(`${wanted} is not text.`);
    const lines = file.data.toString().split('\n');
    return pageOf(lines.slice(startLine - 1).join('\n'), startLine, lineCount);
  },
});

function listFiles({ files }: Skill): string {
  return `The skill's files: ${clip([...files.keys()].join(', '), MAX_LISTING_LENGTH)}`;
}
