import type { Judge } from '../../contract/judge.js';
import { UsageError } from '../../support/errors.js';
import { resolveEndpoint } from '../endpoint.js';
import { redactor, type Variables } from '../keys.js';
import type { PriceOverrides } from '../prices.js';
import { folderJudge } from './folder.js';

export interface JudgeOptions {
  /** The model server's address, which `compatible` needs. */
  baseUrl?: string;
  /** Where the provider's key is looked up. Default: `process.env`. */
  env?: Variables;
  /** The user's own prices, by `provider/model`. */
  prices?: PriceOverrides;
  /** Told about waits, such as a rate limit. */
  notify?(message: string): void;
}

const FOLDER_PREFIX = 'folder:';

/** The judge for `provider/model` or `folder:DIR`. Throws a `UsageError` for all that can be known offline. */
export function selectJudge(model: string, options: JudgeOptions = {}): Judge {
  const { baseUrl, env = process.env, notify = () => {} } = options;
  if (model.startsWith(FOLDER_PREFIX)) {
    const directory = model.slice(FOLDER_PREFIX.length);
    if (directory.trim() === '') throw new UsageError('Name the folder, as in --judge folder:prompts.');
    if (baseUrl !== undefined) throw new UsageError('A folder has no address. Leave out --judge-base-url.');
    return folderJudge(model, directory);
  }
  const endpoint = resolveEndpoint(model, baseUrl, env, '--judge-base-url');
  const redact = redactor(env);
  return {
    name: endpoint.name,
    async ask(request) {
      // The AI SDK is slow to load and large, and most commands never call a model.
      const { askModel } = await import('./model.js');
      return askModel(endpoint, { ...request, material: redact(request.material) }, notify, options.prices);
    },
  };
}
