import { writeFile } from 'node:fs/promises';
import { Command } from 'commander';
import { codeOf } from '../../support/errors.js';
import { CONFIG_FILE, configFilesHere } from '../config/load.js';
import { CONFIG_TEMPLATE, ENV_TEMPLATE } from '../config/templates.js';
import { print } from '../output.js';

const NEXT_STEPS = `
Next:
  1. Add .env and runs/ to your .gitignore.
  2. Copy .env.example to .env, and fill in the keys of the models that you use.
  3. Choose tasks, agents and models, and check them with \`paygym doctor\` and \`paygym run --dry-run\`.`;

export const command: Command = new Command('init').action(async () => {
  const [configFile = CONFIG_FILE] = configFilesHere();
  print(await writeNew(configFile, CONFIG_TEMPLATE));
  print(await writeNew('.env.example', ENV_TEMPLATE));
  print(NEXT_STEPS);
});

async function writeNew(path: string, text: string): Promise<string> {
  try {
    await writeFile(path, text, { flag: 'wx' });
    return `Wrote ${path}.`;
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
    return `Kept ${path}, which already exists.`;
  }
}
