import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { decodeText } from '../../support/text.js';
import type { Environment } from '../sandbox.js';

type Variables = Record<string, string>;

/** Where packages come from. Only these pass, so no key does. */
const ADDRESS_VARIABLES = [
  /^(https?|all|no)_proxy$/i,
  /^npm_config_((@[\w.-]+:)?registry|(https_|no)?proxy|strict_ssl)$/i,
  /^(YARN_REGISTRY|YARN_NPM_REGISTRY_SERVER|COREPACK_NPM_REGISTRY)$/,
  /^PIP_((EXTRA_)?INDEX_URL|TRUSTED_HOST|PROXY|(DEFAULT_)?TIMEOUT)$/,
  /^UV_((EXTRA_)?INDEX_URL|(DEFAULT_)?INDEX|NATIVE_TLS)$/,
  /^GO(PROXY|NOPROXY|SUMDB|NOSUMDB|PRIVATE|INSECURE)$/,
  /^(CARGO_REGISTRIES_\w+_INDEX|CARGO_HTTP_PROXY|RUSTUP_DIST_SERVER)$/,
];

/** Each names a file of certificates, which may lie where the sandbox cannot see. */
const CERTIFICATE_VARIABLE =
  /^(SSL_CERT_FILE|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|PIP_CERT|(GIT_SSL|CARGO_HTTP)_CAINFO|npm_config_cafile)$/i;

/**
 * Carries the user's mirrors, proxies and certificates over to an install. It fills `home`, which the install knows
 * as `homeInside`, and returns the variables. Tokens and logins in the user's files stay behind.
 */
export async function passRegistrySettings(home: string, homeInside: string): Promise<Environment> {
  const passed: Variables = {};
  for (const [name, value] of Object.entries({ ...(await settingsInFiles()), ...ownVariables() })) {
    if (ADDRESS_VARIABLES.some((pattern) => pattern.test(name))) passed[name] = value;
    if (!CERTIFICATE_VARIABLE.test(name)) continue;
    try {
      await copyFile(value, join(home, `${name}.pem`));
      passed[name] = join(homeInside, `${name}.pem`);
    } catch {
      // The system's certificates are still there.
    }
  }
  await writeSettings(join(home, '.m2/settings.xml'), await mavenMirrors());
  await writeSettings(join(home, '.cargo/config.toml'), await cargoMirrors());
  return passed;
}

/** The logins, as `user:password@`, that are part of an address among these settings. */
export function loginsIn(settings: Environment): string[] {
  return Object.values(settings).flatMap((value) => value.match(/(?<=:\/\/)[^\s/]+@/g) ?? []);
}

function ownVariables(): Variables {
  // npm reads its variables in either case, so one spelling lets the environment override a file.
  const spelled = (name: string): string => (/^npm_config_/i.test(name) ? name.toLowerCase() : name);
  const entries = Object.entries(process.env).flatMap(([name, value]) =>
    value ? [[spelled(name), value]] : [],
  );
  return Object.fromEntries(entries);
}

/** npm, pip and Go each take any setting of their files as a variable too. */
async function settingsInFiles(): Promise<Variables> {
  const { npm_config_userconfig, PIP_CONFIG_FILE, GOENV, XDG_CONFIG_HOME } = ownVariables();
  const config = XDG_CONFIG_HOME ?? join(homedir(), '.config');
  const npmName = (key: string): string =>
    `npm_config_${key.startsWith('@') ? key : key.replaceAll('-', '_')}`;
  const pipName = (key: string): string => `PIP_${key.replaceAll('-', '_').toUpperCase()}`;
  const pipFiles = [
    '/etc/pip.conf',
    join(homedir(), '.pip/pip.conf'),
    join(config, 'pip/pip.conf'),
    PIP_CONFIG_FILE,
  ];
  const settings = await Promise.all([
    readAssignments(npm_config_userconfig ?? join(homedir(), '.npmrc'), npmName),
    ...pipFiles.map((file) => readAssignments(file, pipName)),
    readAssignments(GOENV ?? join(config, 'go/env'), (key) => key),
  ]);
  return Object.assign({}, ...settings);
}

/** Reads `key = value` lines. An indented line with no key of its own continues the value, as pip's lists do. */
async function readAssignments(
  file: string | undefined,
  nameOf: (key: string) => string,
): Promise<Variables> {
  const text = (await readIfPresent(file)).replace(/\n[ \t]+(?![\s#;]|[\w-]+\s*=)/g, ' ');
  const assignments = [...text.matchAll(/^[ \t]*([^\s#;=]+)[ \t]*=[ \t]*(\S.*?)[ \t]*$/gm)];
  return Object.fromEntries(
    assignments.map(([, key = '', value = '']) => [nameOf(key), value.replace(/^(["'])(.*)\1$/, '$2')]),
  );
}

async function mavenMirrors(): Promise<string> {
  for (const file of [join(homedir(), '.m2/settings.xml'), '/etc/maven/settings.xml']) {
    const settings = (await readIfPresent(file)).replace(/<!--.*?-->/gs, '');
    const sections = settings.match(/<(mirrors|proxies)>.*?<\/\1>/gs);
    if (sections)
      return `<settings>${sections.join('').replace(/<(username|password)>.*?<\/\1>/gs, '')}</settings>\n`;
  }
  return '';
}

async function cargoMirrors(): Promise<string> {
  const config = await readIfPresent(
    join(process.env.CARGO_HOME || join(homedir(), '.cargo'), 'config.toml'),
  );
  const tables = config.split(/^(?=\[)/m);
  return tables.filter((table) => table.startsWith('[source.')).join('');
}

async function readIfPresent(file: string | undefined): Promise<string> {
  if (file === undefined) return '';
  const text = await readFile(file).then(decodeText, () => '');
  return text.replaceAll('\r\n', '\n');
}

async function writeSettings(file: string, text: string): Promise<void> {
  if (text === '') return;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
}
