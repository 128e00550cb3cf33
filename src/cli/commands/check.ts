import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command, Option } from 'commander';
import { checkFileAt, readCheckConfig } from '../../check/config.js';
import type { AppChecker, CheckConfig } from '../../contract/app-check.js';
import { renderCheck } from '../../report/check/terminal.js';
import { UsageError } from '../../support/errors.js';
import { unknownName } from '../../support/nearest.js';
import { packageRoot } from '../../support/paths.js';
import { printable, printableLines } from '../../support/printable.js';
import { shellCommand } from '../../support/shell.js';
import { type ChaosFlags, withChaosFlags } from '../chaos-flags.js';
import { prepareReports, writeSampleConfig } from '../check-files.js';
import { interruptSignal } from '../interrupt.js';
import { collect, seedOption } from '../options.js';
import { announce, EXIT, exportLines, print, printJson, useColor } from '../output.js';

interface Options extends ChaosFlags {
  init?: string;
  env?: boolean;
  seed: number;
  only?: string[];
  out?: string[];
  chaos?: boolean;
  logs?: boolean;
  json?: boolean;
}

export const command: Command = withChaosFlags(
  new Command('check')
    .argument('[path]', "the app's folder, or its config", '.')
    .addOption(
      new Option('--init <provider>', 'write a commented config, for alipay or stripe').conflicts([
        'env',
        'chaos',
        'only',
        'out',
      ]),
    )
    .addOption(
      new Option('--env', 'print the settings for an app that you start yourself').conflicts([
        'chaos',
        'only',
        'out',
      ]),
    )
    .addOption(seedOption('decides the amounts and names that the scenarios use').default(0))
    .option('--only <ids>', 'run only these scenarios, separated by commas', collect)
    .option('--out <file>', 'also write a report: .html, .xml (JUnit) or .json; may be repeated', collect)
    .option('--logs', 'also print what the app printed, to stderr')
    .option('--json', 'print JSON')
    .addOption(
      new Option('--chaos', 'search with seeded histories, in place of the scenarios').conflicts([
        'only',
        'out',
      ]),
    ),
).action(async (target: string, options: Options) => {
  if (!options.chaos && (options.seeds ?? options.time ?? options.replay) !== undefined) {
    throw new UsageError('--seeds, --time and --replay need --chaos.');
  }
  const checker = await loadChecker();
  const file = checkFileAt(target);
  if (options.init !== undefined) return writeSampleConfig(checker, providerIn(options.init, checker), file);
  const config = await readCheckConfig(file, checker.providers);
  const only = scenariosIn(options.only ?? [], config, checker);
  if (options.env) {
    const settings = await checker.settingsFor(config);
    return options.json ? printJson(settings) : print(exportLines(settings));
  }

  const again = ['paygym', 'check', ...(target === '.' ? [] : [target])];
  const onLog = options.logs ? (log: string) => announce(printableLines(log).join('\n')) : undefined;
  if (options.chaos) {
    const { checkByChaos } = await import('../check-chaos.js');
    return checkByChaos(checker, config, { ...options, again, onLog });
  }
  const writeReports = prepareReports(options.out ?? []);
  if (process.stderr.isTTY) announce(`Checking the app of ${printable(file)}…`);
  const report = await checker.check(config, {
    seed: options.seed,
    only,
    command: shellCommand(again),
    signal: interruptSignal(),
    announce: (message) => announce(printable(message)),
    onLog,
  });
  if (options.json) printJson(report);
  else print(renderCheck(report, { color: useColor() }));
  await writeReports(report);
  if (report.verdict === 'unsafe') process.exitCode = EXIT.negative;
  if (report.verdict === 'not-checked') process.exitCode = EXIT.usage;
});

async function loadChecker(): Promise<AppChecker> {
  const entry = pathToFileURL(join(packageRoot, 'dist/suites/integration/check/main.js'));
  return (await import(entry.href)).default;
}

function providerIn(text: string, { providers }: AppChecker): string {
  const name = text.trim().toLowerCase();
  if (providers.includes(name)) return name;
  throw unknownName('provider', text, providers);
}

function scenariosIn(lists: readonly string[], config: CheckConfig, { scenarios }: AppChecker): string[] {
  const only = lists.flatMap((list) => list.split(',')).map((id) => id.trim().toLowerCase());
  const isUnknown = (id: string): boolean => !scenarios.includes(id);
  const hint = 'The report of a check lists them.';
  const unknown = only.find(isUnknown);
  if (unknown !== undefined) throw unknownName('scenario', unknown, scenarios, hint);
  const skipped = Object.keys(config.skip).find(isUnknown);
  if (skipped === undefined) return only;
  throw new UsageError(
    `${config.file}, under "skip": ${unknownName('scenario', skipped, scenarios, hint).message}`,
  );
}
