// A small pack, a door that opens for one code, and what a scripted model drafts for it.
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { textFile } from '../../src/contract/files.js';
import { writeTree } from '../../src/sandbox/tree-io.js';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { type ModelRequest, startScriptedModel, type Turn } from '../support/scripted-model.js';

export const TASK = 'door/lock';

export const SERVER = `require('node:http').createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://door');
  const [status, text] = pathname === '/health' ? [200, 'ok'] : require('./door.cjs')(pathname, searchParams.get('code'));
  response.writeHead(status, { 'content-type': 'text/html' }).end(text);
}).listen(process.env.PORT);
`;

export const DOOR = `let isJammed = false;
module.exports = (path, code) => {
  if (path === '/jam') isJammed = true;
  if (path !== '/open') return [404, 'no such door'];
  if (!code) return [400, 'no code'];
  if (code !== 'sesame' || isJammed) return [403, 'shut'];
  return [200, 'open'];
};
`;

const RUBRIC = `title: A door
brief: Make the door open.
conventions: GET /open?code=CODE answers 200 when it opens. The code is sesame.
requirements:
  - { id: opens, text: The right code opens the door. }
  - { id: wrong-code, text: A wrong code is refused with 403., test: Try a random word. }
  - { id: no-code, text: A missing code is refused with 400. }
  - { id: other-path, text: Any other path answers 404. }
`;

const STEPS = `import type { Check, StartedApp } from 'paygym';
export async function expectStatus(check: Check<StartedApp>, path: string, expected: number): Promise<void> {
  check.step('GET ' + path);
  const { status } = await (await check.world()).app.client.request('GET', path);
  check.expect(status === expected, { expected: 'status ' + expected, happened: 'status ' + status });
}
`;

const HAPPY_PATH = `happyPath: 'opens',
  checks: [{ id: 'opens', title: 'It opens.', requirement: 'opens', exclusive: true, check: (check) => expectStatus(check, '/open?code=sesame', 200) }],`;

export function packSource(settings = HAPPY_PATH): string {
  return `import { defineTask, hostProject, startApp } from 'paygym';
import { expectStatus } from './lock/steps.ts';
const folder = import.meta.dirname + '/lock';
const task = defineTask({
  id: '${TASK}',
  folder,
  startWorld: (host) => startApp(host, { command: 'node server.cjs' }),
  ${settings}
});
export default { name: 'door', tasks: [task] };
`;
}

export async function writeFiles(folder: string, files: Record<string, string>): Promise<void> {
  await writeTree(folder, new Map(Object.entries(files).map(([path, text]) => [path, textFile(text)])));
}

export async function doorPack(changes: Record<string, string> = {}): Promise<string> {
  const folder = await scratchFolder();
  await writeFiles(folder, {
    'pack.ts': packSource(),
    'paygym.yaml': 'packs: [.]\n',
    'lock/rubric.yaml': RUBRIC,
    'lock/steps.ts': STEPS,
    'lock/starter/server.cjs': SERVER,
    'lock/starter/door.cjs': "module.exports = () => [501, 'not yet'];\n",
    'lock/reference/door.cjs': DOOR,
    ...changes,
  });
  return folder;
}

export function draftPath(pack: string, id: string, file = ''): string {
  return join(pack, 'lock/drafts', id, file);
}

export function checkOf(body: string, opening = ''): string {
  return `import { expectStatus } from '../../steps.ts';\n${opening}\nexport default async (check) => {\n  ${body}\n};\n`;
}

export function submission(check: string, find: string, replace: string) {
  const mutant = { bug: 'It lets too much through.', edits: [{ file: 'door.cjs', find, replace }] };
  return { title: 'The door refuses.', check, mutant };
}

export const WRONG_CODE_BODY = "await expectStatus(check, '/open?code=guess', 403);";

export function wrongCode(body = WRONG_CODE_BODY, opening = '') {
  return submission(checkOf(body, opening), "code !== 'sesame' || ", '');
}

export const OPENS = submission(
  checkOf("await expectStatus(check, '/open?code=sesame', 200);"),
  '200',
  '500',
);
export const NO_CODE = submission(checkOf("await expectStatus(check, '/open', 400);"), '400', '200');
export const OTHER_PATH = submission(checkOf("await expectStatus(check, '/back', 404);"), '404', '200');

export function submits(input: object): Turn {
  return { toolCalls: [{ name: 'submit_draft', input }] };
}

/** Runs `draft` with a model that has these turns for each requirement, and then gives up. */
export async function draft(
  pack: string,
  turns: Record<string, Turn[]>,
  flags: string[] = [],
  env: Record<string, string> = {},
) {
  const model = await startScriptedModel((request: ModelRequest) => {
    const [, requirement = ''] =
      /Write a check for the requirement \\"(.*?)\\"/.exec(JSON.stringify(request.body)) ?? [];
    return turns[requirement]?.[request.toolResults.length] ?? { text: 'I give up.' };
  });
  onTestFinished(() => model.close());
  const args = [
    'draft',
    TASK,
    '-m',
    'compatible/scripted',
    '--base-url',
    model.baseUrl('compatible'),
    ...flags,
  ];
  return { ...(await paygym(args, { cwd: pack, env })), requests: model.requests };
}
