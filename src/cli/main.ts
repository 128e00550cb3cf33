#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { CheckFailure, NoEvidence } from '../contract/check.js';
import { missingAwait } from '../packs/errors.js';
import { codeOf, Fault, messageOf, UsageError } from '../support/errors.js';
import { unknownName } from '../support/nearest.js';
import { packageVersion } from '../support/paths.js';
import { Interrupted } from './interrupt.js';
import { announce, EXIT } from './output.js';
import { COMMANDS } from './overview.js';

async function main(args: string[]): Promise<void> {
  const program = new Command('paygym')
    .description('Finds out, with evidence, whether a payment integration is correct and the money safe.')
    .version(packageVersion)
    .hook('preAction', (_program, command) => chooseSandbox(command))
    .exitOverride();
  const names = Object.keys(COMMANDS);
  const [first = ''] = args;
  if (/^\w/.test(first) && first !== 'help' && !names.includes(first)) {
    throw unknownName('command', first, names, '`paygym --help` lists them.');
  }
  const asked = args.find((word) => names.includes(word));
  for (const [name, { operands, description }] of Object.entries(COMMANDS)) {
    if (name === asked) program.addCommand((await loadCommand(name)).description(description));
    else program.command(`${name} ${operands}`.trim()).description(description);
  }
  prepare(program);
  await program.parseAsync(args, { from: 'user' });
}

async function loadCommand(name: string): Promise<Command> {
  return (await import(`./commands/${name}.js`)).command;
}

/** Which sandbox is the default is known only by trying, which a flag's own default cannot do. */
async function chooseSandbox(command: Command): Promise<void> {
  if (command.getOptionValueSource('sandbox') !== 'default') return;
  const { defaultSandbox } = await import('../sandbox/default-kind.js');
  command.setOptionValueWithSource('sandbox', await defaultSandbox(), 'default');
}

/** Commands are built apart from their parents, so they inherit nothing by themselves. */
function prepare(command: Command): void {
  for (const child of command.commands) prepare(child.copyInheritedSettings(command));
  suggestNearestFlag(command);
}

/** Commander suggests a flag only when it is a near miss. */
function suggestNearestFlag(command: Command): void {
  const flags = [...command.options.flatMap(({ long }) => long ?? []), '--help'];
  command.configureOutput({
    outputError(message, write) {
      const unknown = /^error: unknown option '([^'=]+)/.exec(message)?.[1];
      write(unknown ? `error: ${unknownName('flag', unknown, flags).message}\n` : message);
    },
  });
}

function exitCodeFor(error: unknown): number {
  // Commander has already printed its message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage;
  if (error instanceof Interrupted) return EXIT.interrupted;
  const isExplained = error instanceof UsageError || error instanceof Fault || isSystemError(error);
  announce(`error: ${isExplained || !(error instanceof Error) ? messageOf(error) : error.stack}`);
  return error instanceof UsageError || isSystemError(error) ? EXIT.usage : EXIT.negative;
}

/** Such as a full disk or a port in use. Its message names the file or the address, and a stack adds nothing. */
function isSystemError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

// A verdict that reached no item would be lost, so no grade of this process can be trusted.
process.on('unhandledRejection', (error) => {
  if (!(error instanceof CheckFailure || error instanceof NoEvidence)) throw error;
  process.exit(exitCodeFor(missingAwait(error)));
});

try {
  await main(process.argv.slice(2));
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
