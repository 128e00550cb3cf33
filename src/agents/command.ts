import type { Environment } from '../sandbox/sandbox.js';
import type { Agent, AgentJob, AgentStop } from './agent.js';
import type { Endpoint } from './endpoint.js';
import { type ModelAccess, type ProgramOptions, runProgram } from './program.js';
import { PROVIDERS, type WireFormatName } from './providers.js';
import { withSkillsInstalled } from './skills/install.js';

/** The variables that each wire format's official clients read. */
const CLIENT_VARIABLES: Record<WireFormatName, (access: ModelAccess) => Environment> = {
  messages: ({ origin, key }) => ({ ANTHROPIC_BASE_URL: origin, ANTHROPIC_API_KEY: key }),
  responses: openAiVariables,
  chat: openAiVariables,
  gemini: ({ origin, key }) => ({ GOOGLE_GEMINI_BASE_URL: origin, GEMINI_API_KEY: key }),
};

/** Runs the user's own program in the sandbox, with the instruction on its standard input. */
export function commandAgent(command: string, options: Omit<ProgramOptions, 'extras'> = {}): Agent {
  const { endpoint } = options;
  return {
    name: 'command',
    ...(endpoint && { model: endpoint.name }),
    baseline: false,
    work(job: AgentJob): Promise<AgentStop> {
      return runProgram(withSkillsInstalled(job), options, async ({ model }) => {
        const env = { ...(endpoint && model && modelVariables(endpoint, model)) };
        return { command: ['sh', '-c', command], env, input: job.instruction };
      });
    },
  };
}

function modelVariables({ provider }: Endpoint, access: ModelAccess): Environment {
  const { formats } = PROVIDERS[provider];
  return {
    ...Object.fromEntries(formats.flatMap((format) => Object.entries(CLIENT_VARIABLES[format](access)))),
    PAYGYM_MODEL_URL: `${access.origin}/${provider === 'google' ? 'v1beta' : 'v1'}`,
    PAYGYM_MODEL_KEY: access.key,
    PAYGYM_MODEL_ID: access.modelId,
    PAYGYM_MODEL_FORMATS: formats.join(','),
  };
}

function openAiVariables({ origin, key }: ModelAccess): Environment {
  return { OPENAI_BASE_URL: `${origin}/v1`, OPENAI_API_KEY: key };
}
