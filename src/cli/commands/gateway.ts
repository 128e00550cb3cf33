import { Command } from 'commander';
import type { GatewayOptions } from '../../gateways/index.js';
import { UsageError } from '../../support/errors.js';
import { untilInterrupted } from '../interrupt.js';
import { collect, oneOf, portNumber } from '../options.js';
import { announce, exportLines, print } from '../output.js';

interface Options {
  port: number;
  controlPort: number;
  allowHost?: string[];
  certificates?: string;
  aes?: boolean;
  json?: boolean;
}

const PROVIDERS = ['alipay', 'stripe'] as const;
type Provider = (typeof PROVIDERS)[number];

interface Simulator {
  url: string;
  controlUrl: string | undefined;
  env: Record<string, string>;
  close(): Promise<void>;
}

// Each loads only its own simulator, because test suites wait for it to start.
async function startAlipay(
  shared: GatewayOptions,
  { certificates: folder, aes }: Options,
): Promise<Simulator> {
  const { startAlipayGateway } = await import('../../gateways/alipay/gateway.js');
  const gateway = await startAlipayGateway({
    ...shared,
    aes,
    certificates: folder !== undefined,
    hasOwnProcess: true,
  });
  const env = { ...gateway.env, ...(gateway.aesKey && { ALIPAY_AES_KEY: gateway.aesKey }) };
  if (folder === undefined || !gateway.certificates) return { ...gateway, env };
  try {
    const { writeCertificates } = await import('../../gateways/alipay/certificates/files.js');
    return { ...gateway, env: { ...env, ...(await writeCertificates(gateway.certificates, folder)) } };
  } catch (error) {
    await gateway.close();
    throw error;
  }
}

async function startStripe(shared: GatewayOptions, { certificates, aes }: Options): Promise<Simulator> {
  if (certificates !== undefined || aes) {
    throw new UsageError('--certificates and --aes are for the alipay gateway. Leave them out for stripe.');
  }
  const { startStripeGateway } = await import('../../gateways/stripe/gateway.js');
  return startStripeGateway(shared);
}

export const command: Command = new Command('gateway')
  .argument('<provider>', PROVIDERS.join(' or '), oneOf('gateway', PROVIDERS))
  .option('--port <n>', 'the port that apps and browsers use; 0 picks a free one', portNumber, 0)
  .option('--control-port <n>', 'the port of the control API; 0 picks a free one', portNumber, 0)
  .option('--allow-host <host>', 'also deliver notifications to this host; repeatable', collect)
  .option('--certificates <dir>', 'alipay: also accept certificate mode, and write its three files here')
  .option('--aes', 'alipay: also accept AES content, and print its key')
  .option('--json', 'print one line of JSON')
  .action(async (provider: Provider, options: Options) => {
    const start = provider === 'alipay' ? startAlipay : startStripe;
    const { port, controlPort, allowHost } = options;
    const gateway = await start({ port, controlPort, allowHosts: allowHost }, options);
    const interrupted = untilInterrupted();
    const { url, controlUrl, env } = gateway;
    print(options.json ? JSON.stringify({ url, controlUrl, env }) : exportLines(env));
    announce(`The simulator is at ${url}, and its control API at ${controlUrl}. Ctrl-C stops.`);
    await interrupted;
    await gateway.close();
  });
