import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Judge, JudgeRequest } from '../../contract/judge.js';
import { codeOf, Fault, messageOf } from '../../support/errors.js';
import { decodeText } from '../../support/text.js';

/** Writes each prompt to a file and reads the answer from another, so that anyone can be the judge. */
export function folderJudge(name: string, directory: string): Judge {
  return {
    name,
    async ask(request) {
      const stem = join(directory, `${request.id}-${request.rejected.length + 1}`);
      try {
        const text = await readIfPresent(`${stem}.answer.json`);
        if (text !== undefined) return { kind: 'answer', text };
        await mkdir(directory, { recursive: true });
        await writeFileAtomic(`${stem}.prompt.txt`, promptOf(request));
      } catch (error) {
        throw new Fault('model-api', `Cannot use ${directory}: ${messageOf(error)}. Choose another folder.`);
      }
      const detail = `Answer each NAME.prompt.txt in ${directory} in NAME.answer.json, and run this again.`;
      return { kind: 'pending', detail };
    },
  };
}

async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    return decodeText(await readFile(path));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

function promptOf({ system, material, question, rejected }: JudgeRequest): string {
  const retries = rejected.flatMap(({ answer, correction }) => [`You answered:\n${answer}`, correction]);
  return `${[system, material, question, ...retries].join('\n\n')}\n`;
}
