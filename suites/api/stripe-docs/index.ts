// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type FileTree, mergeTrees, readTree } from 'paygym';
import { suitePath } from '../../paths.js';
import { cachedReference } from './cache.js';

let site: Promise<FileTree> | undefined;

/** The offline Stripe docs: our guides, and the API reference generated from the `stripe` package. */
export function stripeDocs(): Promise<FileTree> {
  site ??= assembleSite().catch((error: unknown) => {
    // A failed install may work the next time.
    site = undefined;
    throw error;
  });
  return site;
}

async function assembleSite(): Promise<FileTree> {
  const guides = await readTree(suitePath('api/stripe-docs/guides'));
  return mergeTrees(guides.files, await cachedReference([...guides.files.keys()].sort()));
}
