// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { AlipayKeys } from 'paygym/gateways';

const spares: AlipayKeys[] = [];
let timesAsked = 0;

/** Keys that nobody has had. A process that keeps asking gets the next ones made while its app boots on one core. */
export async function takeFreshKeys(): Promise<AlipayKeys> {
  const { generateAlipayKeys } = await import('paygym/gateways');
  const keys = spares.pop() ?? (await generateAlipayKeys());
  timesAsked += 1;
  if (timesAsked > 1) {
    generateAlipayKeys().then(
      (spare) => spares.push(spare),
      // Without a spare, the next caller makes its own and hears why that fails.
      () => {},
    );
  }
  return keys;
}
