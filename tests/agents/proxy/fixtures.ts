import { onTestFinished } from 'vitest';
import type { AgentJob, AgentLimits, AgentStop } from '../../../src/agents/agent.js';
import type { RetryPolicy } from '../../../src/agents/builtin/retry.js';
import { type Endpoint, resolveEndpoint } from '../../../src/agents/endpoint.js';
import type { ProviderName } from '../../../src/agents/providers.js';
import { ModelProxy } from '../../../src/agents/proxy/proxy.js';
import { type Script, type ScriptedModel, startScriptedModel } from '../../support/scripted-model.js';
import { KEYS, makeJob } from '../fixtures.js';

export const QUICK_RETRIES: Partial<RetryPolicy> = { retries: 2, firstBackoffMs: 1 };

export const SHELL_TOOL = { type: 'function', function: { name: 'shell' } };
export const WORK = { stream: true, tools: [SHELL_TOOL], messages: [{ role: 'user', content: 'Work.' }] };

/** A call with the scripted default usage then costs $0.10. */
const DIME_A_CALL = { input: 900, output: 1000 };
export const PRICES = { 'compatible/any': DIME_A_CALL };

export async function scriptedEndpoint(
  script: Script,
  provider: ProviderName = 'compatible',
  modelId = 'any',
): Promise<{ endpoint: Endpoint; model: ScriptedModel }> {
  const model = await startScriptedModel(script);
  onTestFinished(() => model.close());
  return { model, endpoint: resolveEndpoint(`${provider}/${modelId}`, model.baseUrl(provider), KEYS) };
}

export function pricedJob(limits: Partial<AgentLimits> = {}): Promise<AgentJob> {
  return makeJob({ limits, account: { prices: PRICES, charge() {}, assertFunds() {} } });
}

interface ProxyOptions {
  provider?: ProviderName;
  modelId?: string;
  limits?: Partial<AgentLimits>;
  retry?: Partial<RetryPolicy>;
}

/** A proxy in front of a scripted model. The test plays the program. */
export async function startProxy(script: Script, { provider, modelId, limits, retry }: ProxyOptions = {}) {
  const { endpoint, model } = await scriptedEndpoint(script, provider, modelId);
  const job = await pricedJob(limits);
  const proxy = await ModelProxy.start(job, endpoint, { ...QUICK_RETRIES, ...retry });
  onTestFinished(() => proxy.close());
  const access = proxy.access();
  const ended = proxy.begin();

  function post(body: unknown, path = '/v1/chat/completions', init: RequestInit = {}): Promise<Response> {
    return fetch(`${access.origin}${path}`, {
      method: 'POST',
      body: JSON.stringify(body),
      ...init,
      headers: { authorization: `Bearer ${access.key}`, ...init.headers },
    });
  }

  /** Reads the answer to its end, or to where it breaks. */
  async function ask(...request: Parameters<typeof post>): Promise<{ status: number; text: string }> {
    const response = await post(...request).catch(() => undefined);
    return { status: response?.status ?? 0, text: (await response?.text().catch(() => '')) ?? '' };
  }

  /** As if the program had exited with status 0. */
  async function finish(): Promise<AgentStop> {
    await proxy.close();
    return proxy.conclude({ stoppedBy: 'agent' });
  }

  const steps = () => job.transcript.toJSON().steps;
  return { endpoint, model, job, access, ended, post, ask, finish, steps };
}

/** A shell command that calls the model this many times, and exits with status 0 whatever it is told. */
export function callingCommand(times: number): string {
  const script = `
    const { OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;
    for (let call = 0; call < ${times}; call++) {
      const headers = { authorization: "Bearer " + OPENAI_API_KEY };
      const body = JSON.stringify(${JSON.stringify(WORK)});
      await fetch(OPENAI_BASE_URL + "/chat/completions", { method: "POST", headers, body })
        .then((response) => response.text())
        .catch(() => {});
    }`;
  return `node --input-type=module -e '${script}'`;
}
