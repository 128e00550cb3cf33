import { existsSync, statSync } from 'node:fs';
import { Command } from 'commander';
import { codeOf, UsageError } from '../../support/errors.js';
import { untilInterrupted } from '../interrupt.js';
import { portNumber } from '../options.js';
import { announce, print } from '../output.js';
import type { ViewServer } from '../view-server.js';

const DEFAULT_PORT = 7411;

export const command: Command = new Command('view')
  .argument('[dir]', 'a run folder, or a folder of runs', 'runs')
  .option('--port <n>', `the port to listen on (default: ${DEFAULT_PORT}, or a free one)`, portNumber)
  .action(async (directory: string, options: { port?: number }) => {
    assertFolder(directory);
    const server = await listen(directory, options.port);
    const interrupted = untilInterrupted();
    print(server.url);
    announce(`Open that address to see ${directory}. It follows runs in progress. Ctrl-C stops it.`);
    await interrupted;
    server.close();
  });

function assertFolder(directory: string): void {
  const exists = existsSync(directory);
  if (exists && statSync(directory).isDirectory()) return;
  const cause = exists ? 'is not a folder' : 'does not exist';
  throw new UsageError(
    `${directory} ${cause}. Give a folder that \`paygym run\` wrote, or a folder of those.`,
  );
}

async function listen(directory: string, port: number | undefined): Promise<ViewServer> {
  const { startViewServer } = await import('../view-server.js');
  try {
    return await startViewServer(directory, port ?? DEFAULT_PORT);
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE') throw error;
    if (port === undefined) return startViewServer(directory, 0);
    throw new UsageError(`Port ${port} is in use. Give --port another, or 0 for a free one.`);
  }
}
