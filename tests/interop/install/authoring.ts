import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../../src/support/paths.js';
import { doorPack, submits, TASK, wrongCode } from '../../drafts/door-pack.js';
import { startScriptedModel } from '../../support/scripted-model.js';
import type { Installation } from './installation.js';

/** What the authoring guide promises to someone who has no clone. */
export function testAuthoring(installation: () => Installation): void {
  const home = (): string => installation().place.cwd;

  /** Throws unless the command succeeds. */
  function run(cwd: string, program: string, ...args: string[]): Promise<string> {
    const { user, place } = installation();
    return user.run({ ...place, cwd }, program, ...args);
  }

  async function expectPackToWork(name: string, source: string): Promise<void> {
    expect(await run(home(), 'paygym', 'verify', '--pack', source)).toContain(`${name}/shipping: proven`);

    const out = join(home(), 'runs', name);
    await run(home(), 'paygym', 'run', '--pack', source, '--agent', 'reference', '--out', out);
    const page = join(home(), `${name}.html`);
    expect(await run(home(), 'paygym', 'report', out, '--out', page)).toMatch(
      /reference \(baseline\) +100% +1 of 1 +safe/,
    );
    expect(await readFile(page, 'utf8')).toContain(`${name}/shipping`);
  }

  test('paygym makes, proves, runs and reports on a pack at a path', async () => {
    await run(home(), 'paygym', 'new', 'by-path');
    await expectPackToWork('by-path', 'by-path');
  });

  test('it does the same for a pack at a git URL', async () => {
    const pack = join(home(), 'by-url');
    await run(home(), 'paygym', 'new', pack);
    await run(pack, 'git', 'init', '--quiet');
    await run(pack, 'git', 'add', '--all');
    await run(
      pack,
      'git',
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.com',
      'commit',
      '-m',
      'A pack',
    );
    expect(await run(pack, 'git', 'ls-files')).not.toContain('.paygym-types');
    await writeFile(join(pack, 'pack.ts'), 'throw new Error("Only what is committed may be loaded.");');
    await expectPackToWork('by-url', pathToFileURL(pack).href);
  });

  test("a new pack has paygym's types, as its README says", async () => {
    const pack = join(home(), 'typed');
    await run(home(), 'paygym', 'new', pack);
    await run(pack, 'npm', 'install', '--no-audit');
    await run(pack, 'npm', 'run', 'typecheck');

    await run(pack, 'rm', '.paygym-types');
    await run(pack, 'npm', 'run', 'link-types');
    await writeFile(join(pack, 'tasks/slip.ts'), "import { fieldsOf } from 'paygym';\nfieldsOf(7);\n");
    await expect(run(pack, 'npm', 'run', 'typecheck')).rejects.toThrow(
      "not assignable to parameter of type 'Reply'",
    );
    expect(await readFile(join(pack, '.paygym-types/docs/authoring.md'), 'utf8')).toContain('paygym new');
  });

  test('the rule that the guide adds is unproven at each step but the last', async () => {
    const pack = join(home(), 'depot');
    await run(home(), 'paygym', 'new', pack);
    const guide = await readFile(join(packageRoot, 'docs/authoring.md'), 'utf8');
    const listings = guide.split('```').filter((_part, index) => index % 2 === 1);

    /** Puts the guide's listing that holds `mark` into a file of the task. */
    async function add(mark: string, file: string, before: RegExp): Promise<void> {
      const listing = listings.find((text) => text.includes(mark))?.replace(/^.*\n/, '');
      const path = join(pack, 'tasks/shipping', file);
      await writeFile(
        path,
        (await readFile(path, 'utf8')).replace(before, (rest) => `${listing}${rest}`),
      );
    }

    await add('id: needless-call', 'rubric.yaml', /$/);
    await expect(run(pack, 'paygym', 'verify', '--seeds', '1')).rejects.toThrow('needless-call');
    await add('if (order.status', 'reference/shipping.js', /^ {2}const reply/m);
    await add("id: 'asks-once'", 'checks.ts', /^\];/m);
    await expect(run(pack, 'paygym', 'verify', '--seeds', '1')).rejects.toThrow('not asks-once');
    await add("id: 'asks-again'", 'mutants.ts', /^\];/m);
    expect(await run(pack, 'paygym', 'verify', '--seeds', '1')).toContain('mutants caught: 6 of 6');
  });

  test('a draft is tried in the sandbox with the packages that npm hoisted', async () => {
    const model = await startScriptedModel([submits(wrongCode())]);
    onTestFinished(() => model.close());
    const flags = [
      '-m',
      'compatible/scripted',
      '--base-url',
      model.baseUrl('compatible'),
      '--requirement',
      'wrong-code',
    ];
    const pack = await doorPack();
    await installation().user.own(pack);
    expect(await run(pack, 'paygym', 'draft', TASK, ...flags)).toContain('wrong-code: kept');
  });
}
