import { Command } from 'commander';
import type { startAlipayGateway, startStripeGateway } from '../../gateways/index.js';
import { untilInterrupted } from '../interrupt.js';
import { collect, oneOf, portNumber } from '../options.js';
import { announce, exportLines, print } from '../output.js';

interface Options {
  port: number;
  controlPort: number;
  allowHost?: string[];
  json?: boolean;
}

const PROVIDERS = ['alipay', 'stripe'] as const;
type Provider = (typeof PROVIDERS)[number];

/** Only the one that was asked for, because test suites wait for it to start. */
async function loadSimulator(
  provider: Provider,
): Promise<typeof startAlipayGateway | typeof startStripeGateway> {
  if (provider === 'alipay') return (await import('../../gateways/alipay/gateway.js')).startAlipayGateway;
  return (await import('../../gateways/stripe/gateway.js')).startStripeGateway;
}

export const command: Command = new Command('gateway')
  .description('run a payment simulator alone, and print the settings that an app needs')
  .argument('<provider>', PROVIDERS.join(' or '), oneOf('gateway', PROVIDERS))
  .option('--port <n>', 'the port that apps and browsers use; 0 picks a free one', portNumber, 0)
  .option('--control-port <n>', 'the port of the control API; 0 picks a free one', portNumber, 0)
  .option('--allow-host <host>', 'also deliver notifications to this host; repeatable', collect)
  .option('--json', 'print one line of JSON')
  .action(async (provider: Provider, options: Options) => {
    const start = await loadSimulator(provider);
    const { port, controlPort, allowHost } = options;
    const gateway = await start({ port, controlPort, allowHosts: allowHost });
    const interrupted = untilInterrupted();
    const { url, controlUrl, env } = gateway;
    print(options.json ? JSON.stringify({ url, controlUrl, env }) : exportLines({ ...env }));
    announce(`The simulator is at ${url}, and its control API at ${controlUrl}. Ctrl-C stops.`);
    await interrupted;
    await gateway.close();
  });
