import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { loadEnvironment, redactor } from '../../src/agents/keys.js';
import { KEYS, makeFolder } from './fixtures.js';

afterEach(() => {
  vi.unstubAllEnvs();
});

async function folderWithDotenv(content: string | Buffer): Promise<string> {
  const folder = await makeFolder();
  await writeFile(join(folder, '.env'), content);
  return folder;
}

test.each<[string, string | Buffer]>([
  ['a byte order mark', '\ufeffDEMO_KEY=abc\n'],
  ['CRLF', 'DEMO_KEY=abc\r\nOTHER=1\r\n'],
  ['UTF-16', Buffer.from('\ufeffDEMO_KEY=abc\r\n', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\ufeffDEMO_KEY=abc\r\n', 'utf16le').swap16()],
  ['export and double quotes', 'export DEMO_KEY="abc"'],
  ['spaces, single quotes and comments', "# keys\nDEMO_KEY = 'abc' # mine\n"],
])('reads a .env with %s, and leaves process.env alone', async (_variant, content) => {
  expect(loadEnvironment(await folderWithDotenv(content)).DEMO_KEY).toBe('abc');
  expect(process.env.DEMO_KEY).toBeUndefined();
});

test('the real environment wins over .env', async () => {
  vi.stubEnv('DEMO_KEY', 'real');

  expect(loadEnvironment(await folderWithDotenv('DEMO_KEY=file')).DEMO_KEY).toBe('real');
});

test('a missing .env, or a folder of that name, is no error', async () => {
  vi.stubEnv('DEMO_KEY', 'real');
  const folder = await makeFolder();
  expect(loadEnvironment(folder).DEMO_KEY).toBe('real');

  await mkdir(join(folder, '.env'));
  expect(loadEnvironment(folder).DEMO_KEY).toBe('real');
});

test("the redactor blanks every provider's key, each time it occurs", () => {
  const keys = [...Object.values(KEYS), KEYS.OPENAI_API_KEY];

  expect(redactor(KEYS)(keys.join(' '))).toBe(keys.map(() => '[redacted]').join(' '));
});

test('the redactor blanks a key that contains another, and one that JSON has escaped', () => {
  const env = { OPENAI_API_KEY: ' made-up-key\n', GOOGLE_API_KEY: 'made-up-key-"two"' };

  const redacted = redactor(env)(JSON.stringify(['made-up-key', env.GOOGLE_API_KEY]));

  expect(JSON.parse(redacted)).toEqual(['[redacted]', '[redacted]']);
});

test('the redactor leaves placeholders and other variables alone', () => {
  const redact = redactor({ COMPATIBLE_API_KEY: 'x', OPENAI_API_KEY: '', HOME: '/home/someone' });

  expect(redact('exit /home/someone')).toBe('exit /home/someone');
});
