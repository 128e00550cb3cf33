// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
/** Alipay may have carried out the call, may yet do so, or may never. Nothing can be concluded. */
export class UnknownResultError extends Error {}

/** Says whether `work` learned what it asked. An unknown result is left for a later job run. */
export async function tryAlipay(work: () => Promise<void>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof UnknownResultError)) throw error;
    console.warn(`Unknown result from Alipay: ${error.message}`);
    return false;
  }
}
