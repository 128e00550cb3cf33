// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Environment, GradingHost, Sandbox, Timelines } from 'paygym';
import { JsonLines } from '../json-lines.js';
import type { Answer } from './bridge/bridge.mjs';
import type { FunctionName, Language } from './languages.js';
import type { ApiProvider, RunningApi } from './providers.js';

/** The first call also loads the solution and whatever it imports. */
const CALL_TIMEOUT_MS = 20_000;
/** The bridge answers on descriptor 3, so that nothing that the solution prints is taken for an answer. */
const WITH_ANSWER_CHANNEL = ['sh', '-c', 'exec "$@" 3>&1 1>&2', 'sh'];

/** The solution, loaded in a process of its own. */
export interface Solution {
  /** `died` covers a call that hung, and one that took the process down. */
  call(name: FunctionName, args: readonly unknown[]): Promise<Answer | { died: string }>;
  isAlive(): boolean;
}

export interface ApiWorld {
  language: Language;
  provider: ApiProvider;
  api: RunningApi;
  solution: Solution;
  timelines: Timelines | undefined;
  /** Loads the solution once more, with these variables. */
  load(env: Environment): Solution;
}

export async function startApiWorld(
  host: GradingHost,
  language: Language,
  provider: ApiProvider,
): Promise<ApiWorld> {
  const api = await provider.start(host.seed);
  host.onClose(() => api.close());
  const bridge = await language.bridge(host.files);
  const sandbox = await host.openSandbox({
    workspace: await host.makeFolder(bridge.files),
    reach: [api.port],
  });
  const command = [...WITH_ANSWER_CHANNEL, ...bridge.command];
  const load = (env: Environment): Solution => loadSolution({ host, sandbox, language, command }, env);
  return { language, provider, api, solution: load(api.env), timelines: host.timelines, load };
}

function loadSolution(
  {
    host,
    sandbox,
    language,
    command,
  }: { host: GradingHost; sandbox: Sandbox; language: Language; command: string[] },
  env: Environment,
): Solution {
  const child = sandbox.spawn(command, env);
  child.stderr.on('data', (output: Buffer) => host.log(output));
  const bridge = new JsonLines(child);
  return {
    isAlive: () => bridge.endedBecause === undefined,
    async call(name, args) {
      const answer = await bridge.ask({ name: language.nameOf(name), args }, CALL_TIMEOUT_MS);
      // The solution shares the bridge's process, so even the form of an answer is not to be trusted.
      if (typeof answer === 'object' && answer !== null) return answer as Answer;
      return { died: bridge.endedBecause ?? 'it gave no proper answer' };
    },
  };
}
