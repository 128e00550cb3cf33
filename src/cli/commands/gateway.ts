import { Command } from 'commander';
import { untilInterrupted } from '../interrupt.js';
import { collect, oneOf, portNumber } from '../options.js';
import { announce, exportLines, print } from '../output.js';

interface Options {
  port: number;
  controlPort: number;
  allowHost?: string[];
  json?: boolean;
}

export const command: Command = new Command('gateway')
  .description('run a payment simulator alone, and print the settings that an app needs')
  .argument('<provider>', 'alipay', oneOf('gateway', ['alipay']))
  .option('--port <n>', 'the port that apps and browsers use; 0 picks a free one', portNumber, 0)
  .option('--control-port <n>', 'the port of the control API; 0 picks a free one', portNumber, 0)
  .option('--allow-host <host>', 'also deliver notifications to this host; repeatable', collect)
  .option('--json', 'print one line of JSON')
  .action(async (_provider: string, options: Options) => {
    const { startAlipayGateway } = await import('../../gateways/index.js');
    const { port, controlPort, allowHost } = options;
    const gateway = await startAlipayGateway({ port, controlPort, allowHosts: allowHost });
    const interrupted = untilInterrupted();
    const { url, controlUrl, env } = gateway;
    print(options.json ? JSON.stringify({ url, controlUrl, env }) : exportLines({ ...env }));
    announce(`The simulator is at ${url}, and its control API at ${controlUrl}. Ctrl-C stops.`);
    await interrupted;
    await gateway.close();
  });
