import { z } from 'zod';
import { defineTool, type Tool } from '../../agents/builtin/tools/tool.js';
import { Fault, messageOf } from '../../support/errors.js';
import { plural } from '../../support/text.js';
import { checkText, type DraftText, definitionText } from '../draft.js';
import { describeObservations, describeRejection } from '../evidence-text.js';
import { definitionSchema, type Rejection, type Trial } from '../record.js';
import type { TrialBench } from '../trial/trial.js';

const submissionSchema = definitionSchema
  .omit({ requirement: true })
  .extend({ check: z.string().min(1).describe('The whole TypeScript file, without Markdown fences.') });

export interface SubmissionRules {
  place: Pick<DraftText, 'id' | 'folder'>;
  requirementId: string;
  tries: number;
  bench: TrialBench;
  redact(text: string): string;
  notify(message: string): void;
}

/** What a model submits for one requirement, until a draft holds or it has no try left. */
export class Submissions {
  readonly rejections: Rejection[] = [];
  kept: { text: DraftText; trial: Trial } | undefined;
  readonly #rules: SubmissionRules;

  readonly tool: Tool = defineTool({
    name: 'submit_draft',
    description: 'Tries a check and its mutant. A draft that holds is kept, and ends your work.',
    schema: submissionSchema,
    endsWork: true,
    run: (submission) => this.#take(submission),
  });

  constructor(rules: SubmissionRules) {
    this.#rules = rules;
  }

  /** Throws the evidence while the model may try again, because only a call that succeeds ends its work. */
  async #take({ check, ...rest }: z.infer<typeof submissionSchema>): Promise<string> {
    const { place, requirementId, tries, bench, redact, notify } = this.#rules;
    const text = {
      ...place,
      check: redact(checkText(check)),
      definition: redact(definitionText({ requirement: requirementId, ...rest })),
    };
    const trial = await bench.try(text).catch((error: unknown) => {
      throw error instanceof Fault ? error : new Fault('sandbox', messageOf(error), { cause: error });
    });
    const evidence = describeObservations(trial);
    if (!trial.rejection) {
      this.kept = { text, trial };
      return ['The draft is kept.', ...evidence].join('\n');
    }
    this.rejections.push(trial.rejection);
    const reason = describeRejection(trial.rejection);
    notify(`try ${this.rejections.length} of ${tries} is rejected, ${reason}`);
    const left = tries - this.rejections.length;
    const answer = [
      `The draft is rejected, ${reason}`,
      ...evidence,
      `${plural(left, 'submission')} left.`,
    ].join('\n');
    if (left > 0) throw new Error(answer);
    return answer;
  }
}
