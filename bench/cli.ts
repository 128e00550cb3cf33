import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../src/support/paths.js';

const CLI = join(packageRoot, 'dist/src/cli/main.js');
const PRINT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

/** Runs the built CLI as a user would. The usage is that of its own process, from start to exit. */
export async function runCli(args: string[]): Promise<{ durationMs: number; usage: NodeJS.ResourceUsage }> {
  const { durationMs, stderr } = await execa(process.execPath, ['--import', PRINT_USAGE, CLI, ...args]);
  return { durationMs, usage: JSON.parse(stderr.slice(stderr.lastIndexOf('\n') + 1)) };
}

export function peakMegabytes({ maxRSS }: NodeJS.ResourceUsage): number {
  return Math.round((maxRSS * 1024) / 1e6);
}
