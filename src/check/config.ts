// Finds and reads paygym.check.yaml.
import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CHECK_OPTIONAL_ACTIONS, type CheckConfig, type CheckDriverFactory } from '../contract/app-check.js';
import { messageOf, UsageError } from '../support/errors.js';
import { unknownName } from '../support/nearest.js';
import { readSmallText } from '../support/small-file.js';
import { isLoopback, parseWebUrl } from '../support/web-url.js';
import { parseYaml, type Value } from '../support/yaml/document.js';
import { readKeys } from '../support/yaml/keys.js';
import { path, text, texts } from './requests.js';
import { firstShopValue, readShop, type ShopValues } from './shop.js';

export const CHECK_FILE = 'paygym.check.yaml';
const MAX_KIB = 256;

const itself = (value: Value): Value => value;

const KEYS = {
  provider: itself,
  start: text,
  url: itself,
  allowHosts: (value: Value) => value.items().map((item) => item.text().toLowerCase()),
  simulatorPort: port,
  ready: path,
  env: environment,
  webhook: path,
  events: eventTypes,
  currency: (value: Value) => value.text().toLowerCase(),
  skip: reasons,
  driver: itself,
  login: itself,
  order: itself,
  pay: itself,
  read: itself,
  refresh: itself,
  cancel: itself,
  refund: itself,
  jobs: itself,
  clock: itself,
  breakHandOver: itself,
  mendHandOver: itself,
};

/** `target` is the file, or the folder that holds it. */
export function checkFileAt(target: string): string {
  const isFolder = statSync(target, { throwIfNoEntry: false })?.isDirectory() ?? !/\.ya?ml$/i.test(target);
  if (!isFolder) return target;
  const otherSpelling = join(target, 'paygym.check.yml');
  return !existsSync(join(target, CHECK_FILE)) && existsSync(otherSpelling)
    ? otherSpelling
    : join(target, CHECK_FILE);
}

export async function readCheckConfig(file: string, providers: readonly string[]): Promise<CheckConfig> {
  if (!existsSync(file)) {
    throw new UsageError(
      `${file} does not exist. Write one with \`paygym check --init ${providers.join('|')}\`.`,
    );
  }
  const root = parseYaml(readSmallText(file, MAX_KIB), file);
  if (root.isEmpty) throw new UsageError(`${file} is empty. Remove it, and run \`paygym check --init\`.`);
  const fields = readKeys(root.entries(), KEYS);
  const provider = readProvider(root, fields.provider, providers);
  const { start, simulatorPort, ready, env = {}, webhook, events, currency, skip = {}, driver } = fields;
  if (!start && !fields.url) {
    throw root.error('Give "start", the command that starts the app, or "url" for one that is running.');
  }
  const url = fields.url && readOrigin(fields.url, fields.allowHosts ?? []);
  const absent = CHECK_OPTIONAL_ACTIONS.filter((action) => isNone(fields[action]));
  const values: ShopValues = { ...fields };
  for (const action of absent) values[action] = undefined;
  const unused = driver && firstShopValue(values);
  if (unused)
    throw unused.error(`"${unused.name}" would not be used, as there is a driver. Keep one of the two.`);
  const folder = dirname(resolve(file));
  const shop = driver ? { connect: await loadDriver(driver, folder) } : readShop(root, values);
  return {
    file,
    folder,
    provider,
    start,
    url,
    simulatorPort,
    ready,
    env,
    webhook,
    currency,
    events,
    absent,
    skip,
    shop,
  };
}

function isNone(value: Value | undefined): boolean {
  return value !== undefined && !value.isMap && !value.isList && /^none$/i.test(value.text());
}

function eventTypes(value: Value): string[] | undefined {
  const types = value.items().map((item) => item.text().toLowerCase());
  if (types.includes('*')) return undefined;
  if (types.length > 0 && types.every((type) => /^\w+(\.\w+)+$/.test(type))) return types;
  throw value.error('"events" takes a list of whole event types, such as [checkout.session.completed].');
}

function readProvider(root: Value, value: Value | undefined, providers: readonly string[]): string {
  if (!value) throw root.error(`"provider" is missing. It is one of: ${providers.join(', ')}.`);
  const name = value.text().toLowerCase();
  if (providers.includes(name)) return name;
  throw value.error(unknownName('provider', value.text(), providers).message);
}

function readOrigin(value: Value, allowedHosts: readonly string[]): string {
  const url = parseWebUrl(value.text());
  if (url?.protocol !== 'http:' || url.href !== `${url.origin}/`) {
    throw value.error('"url" takes an http address with no path or password, such as http://127.0.0.1:3000.');
  }
  if (isLoopback(url.hostname) || allowedHosts.includes(url.hostname)) return url.origin;
  throw value.error(
    `${url.hostname} is not on loopback. A check forges payments and makes orders and refunds, so it must never meet a real shop. If this is a test copy of yours, add "allow-hosts: [${url.hostname}]".`,
  );
}

function port(value: Value): number {
  const number = /^\d+$/.test(value.text()) ? Number(value.text()) : 0;
  if (number >= 1 && number <= 65_535) return number;
  throw value.error(`"${value.name}" takes a port from 1 to 65535.`);
}

function environment(value: Value): Record<string, string> {
  const odd = value.entries().find(({ name }) => !/^[A-Za-z_][\w.-]*$/.test(name));
  if (odd) throw odd.error('Write each variable as "NAME: value".');
  return texts(value);
}

function reasons(value: Value): Record<string, string> {
  return Object.fromEntries(value.entries().map((entry) => [entry.name.toLowerCase(), entry.text()]));
}

async function loadDriver(value: Value, folder: string): Promise<CheckDriverFactory> {
  const file = resolve(folder, value.text());
  if (!existsSync(file))
    throw value.error(`${value.text()} does not exist. Its path starts at the config's folder.`);
  const { importPackFile } = await import('../packs/modules.js');
  const exported = await importPackFile(file).catch((error: unknown) => {
    throw value.error(`${value.text()} cannot be loaded: ${messageOf(error)}`);
  });
  if (typeof exported.default === 'function') return exported.default as CheckDriverFactory;
  throw value.error(`${value.text()} must export by default a function that returns the driver.`);
}
