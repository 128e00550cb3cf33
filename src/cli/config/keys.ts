// The keys of paygym.yaml. One that is named as a flag of `run` is that flag's default, with no further code.
import { existsSync } from 'node:fs';
import { parseBaseUrl, parseModel } from '../../agents/endpoint.js';
import { DOCS_MODES } from '../../agents/live-docs.js';
import { type Price, priceSchema } from '../../agents/prices.js';
import type { Pairing } from '../../agents/select.js';
import { LAYERS } from '../../contract/layers.js';
import { isGitSource } from '../../packs/source.js';
import { SANDBOX_KINDS } from '../../sandbox/sandbox.js';
import { oneOf, RUN_NUMBERS } from '../options.js';
import { type Aliases, expandAlias, readAliases } from './aliases.js';
import type { Value } from './document.js';
import {
  atLineOf,
  count,
  dollars,
  type Fields,
  isSameKey,
  mapOf,
  name,
  namesOf,
  parsed,
  path,
  pathFrom,
  readFields,
  yesOrNo,
} from './readers.js';

const names = namesOf((text) => text);
const lowerCase = (text: string): string => text.toLowerCase();
const baseUrl = parsed((text) => parseBaseUrl(text, 'It'));

const KEYS = {
  packs: (value: Value) => value.items().map(readPack),
  tasks: names,
  agents: (value: Value) => value.items().flatMap(readAgents),
  models: names,
  agentCommand: (value: Value) => value.text(),
  agentBinaries: (value: Value) =>
    new Map([...mapOf(path)(value)].map(([agent, binary]) => [lowerCase(agent), binary])),
  baseUrl,
  aliases: readAliases,
  judge: readJudge,
  judgeBaseUrl: baseUrl,
  skill: (value: Value) => value.items().flatMap(readSkills),
  paired: yesOrNo,
  trials: count(RUN_NUMBERS.trials),
  seed: count(RUN_NUMBERS.seed),
  layers: readLayers,
  sandbox: parsed(oneOf('sandbox', SANDBOX_KINDS)),
  concurrency: count(RUN_NUMBERS.concurrency),
  docs: parsed(oneOf('mode', DOCS_MODES)),
  shell: yesOrNo,
  textOnly: yesOrNo,
  maxTurns: count(RUN_NUMBERS.maxTurns),
  maxMinutes: parsed(RUN_NUMBERS.maxMinutes),
  maxTokens: count(RUN_NUMBERS.maxTokens),
  maxCost: dollars(RUN_NUMBERS.maxCost),
  maxRunCost: dollars(RUN_NUMBERS.maxCost),
  prices: mapOf(readPrice),
};

export type Config = Fields<typeof KEYS>;

export function readConfig(root: Value): Config {
  if (root.isEmpty) return {};
  const isGroup = (entry: Value): boolean => isSameKey(entry.name, 'limits');
  const entries = root.entries();
  // `limits: { cost: 5 }` is another way to write `max-cost: 5`.
  const limits = entries
    .filter((entry) => isGroup(entry) && !entry.isEmpty)
    .flatMap((group) => group.entries());
  const spellingOf = (entry: Value): string =>
    limits.includes(entry) && !/^max/i.test(entry.name) ? `max-${entry.name}` : entry.name;
  const settings = [...entries.filter((entry) => !isGroup(entry)), ...limits];
  const config = readFields(
    settings.sort((first, second) => first.line - second.line),
    KEYS,
    spellingOf,
  );
  const prices = entries.find((entry) => isSameKey(entry.name, 'prices') && !entry.isEmpty);
  for (const price of prices?.entries() ?? []) assertNamesModel(price, config.aliases);
  return config;
}

/** A price that no model can match would be passed over, and the run would report the list price. */
function assertNamesModel(price: Value, aliases: Aliases | undefined): void {
  atLineOf(price, () => parseModel(expandAlias(price.name, aliases)));
}

function readPack(value: Value): string {
  return isGitSource(name(value)) ? name(value) : path(value);
}

function readAgents(value: Value): (string | Pairing)[] {
  if (!value.isMap) return namesOf(lowerCase)(value);
  const {
    agent = 'builtin',
    model = [],
    ...rest
  } = readFields(value.entries(), { agent: parsed(lowerCase), model: names, baseUrl });
  if (model.length > 0) return model.map((each) => ({ agent, model: each, ...rest }));
  throw value.error(
    `A pair needs a model, as in { agent: builtin, model: sonnet }. Add one, or write "- ${agent}".`,
  );
}

function readJudge(value: Value): string | undefined {
  const judge = name(value);
  if (/^(false|no|off|none)$/i.test(judge)) return undefined;
  if (/^(true|yes|on)$/i.test(judge)) throw value.error('"judge" takes a model, as in "judge: sonnet".');
  return judge.replace(/^folder:(.+)/, (_all, folder) => `folder:${pathFrom(value, folder)}`);
}

function readLayers(value: Value): (typeof LAYERS)[number][] {
  const chosen = namesOf(oneOf('layer', LAYERS))(value);
  if (chosen.length === 0) throw value.error(`Name at least one layer of ${LAYERS.join(', ')}.`);
  return LAYERS.filter((layer) => chosen.includes(layer));
}

/** A bare word that names nothing beside the file is one of our own skills, or a pack's. A comma may be part of a path. */
function readSkills(value: Value): string[] {
  if (existsSync(path(value))) return [path(value)];
  return names(value).map((source) => {
    const location = pathFrom(value, source.replaceAll('\\', '/'));
    return /^[\w-]+$/.test(source) && !existsSync(location) ? source : location;
  });
}

function readPrice(value: Value): Price {
  const amount = dollars(Number);
  const table = { input: amount, output: amount, cacheRead: amount, cacheWrite: amount };
  const price = priceSchema.safeParse(readFields(value.entries(), table));
  if (price.success) return price.data;
  throw value.error(
    `The price of ${value.name} needs "input" and "output", in US dollars for a million tokens.`,
  );
}
