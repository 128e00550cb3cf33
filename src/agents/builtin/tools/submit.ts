import { z } from 'zod';
import { textFile } from '../../../contract/files.js';
import { writeTree } from '../../../sandbox/tree-io.js';
import { Fault, messageOf } from '../../../support/errors.js';
import { plural } from '../../../support/text.js';
import { defineTool, type Tool } from './tool.js';

const MAX_ANSWER_BYTES = 256 * 1024;

/** It writes from the host, so it must never be offered beside a tool that could plant a link in the workspace. */
export function submitTool(answerFile: string): Tool {
  return defineTool({
    name: 'submit',
    description: `Submits ${answerFile} as your answer and ends your work.`,
    schema: z.object({ content: z.string().min(1).describe('The whole file, without Markdown fences.') }),
    endsWork: true,
    async run({ content }, { job }) {
      const file = textFile(content);
      if (file.data.length > MAX_ANSWER_BYTES) {
        throw new Error(`${answerFile} can be at most ${MAX_ANSWER_BYTES} bytes. Nothing was submitted.`);
      }
      try {
        await writeTree(job.workspace, new Map([[answerFile, file]]));
      } catch (error) {
        throw new Fault('grader', `Could not write ${answerFile}: ${messageOf(error)}`, { cause: error });
      }
      return `Submitted ${answerFile} (${plural(file.data.length, 'byte')}).`;
    },
  });
}
