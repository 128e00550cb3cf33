import { readdirSync } from 'node:fs';
import { codeOf, messageOf, UsageError } from '../../support/errors.js';
import { readSmallText } from '../../support/small-file.js';
import type { Config } from './keys.js';

export const CONFIG_FILE = 'paygym.yaml';
const MAX_KIB = 64;

export interface ConfigFlags {
  /** False for `--no-config`. */
  config?: string | false;
}

export interface ConfigFile {
  path: string;
  config: Config;
}

/** The file that the flags name, or else the current folder's, if it has one. */
export async function loadConfig(flags: ConfigFlags): Promise<ConfigFile | undefined> {
  if (flags.config === false) return undefined;
  const path = flags.config ?? onlyConfigFile();
  if (path === undefined) return undefined;
  // The parsers are slow to load, and many commands run without a file.
  const [{ parseYaml }, { readConfig }] = await Promise.all([import('./document.js'), import('./keys.js')]);
  return { path, config: readConfig(parseYaml(readText(path), path)) };
}

export function configFilesHere(): string[] {
  return readdirSync('.').filter((name) => /^paygym\.ya?ml$/i.test(name));
}

function onlyConfigFile(): string | undefined {
  const names = configFilesHere();
  if (names.length <= 1) return names[0];
  throw new UsageError(`This folder has ${names.join(' and ')}. Remove one, or choose with --config FILE.`);
}

function readText(path: string): string {
  try {
    return readSmallText(path, MAX_KIB);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    if (codeOf(error) === 'ENOENT') {
      throw new UsageError(`There is no file "${path}". Check the path, or write one with \`paygym init\`.`);
    }
    if (codeOf(error) === 'EISDIR') throw new UsageError(`${path} is a folder. Give --config a YAML file.`);
    throw new UsageError(`Cannot read ${path}: ${messageOf(error)}. Make it readable, or use --no-config.`);
  }
}
