import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../../src/support/paths.js';
import { writeFiles } from '../../hosts/repository.js';

const PROGRAM = `import { type Grade, Grader, loadTask } from 'paygym';
import { startStripeGateway } from 'paygym/gateways';

const task = await loadTask('alipay/page-pay/basic');
const grader = new Grader();
const grade: Grade = await grader.grade(task, await task.reference(0), { seed: 0, layers: ['static'] });
await grader.close();
const gateway = await startStripeGateway();
await gateway.close();
// @ts-expect-error Only a grade that is known to be graded has a score.
console.log(JSON.stringify({ score: grade.score, address: gateway.env.STRIPE_API_BASE }));
// @ts-expect-error The Stripe simulator has no such setting.
gateway.env.ALIPAY_APP_ID;
`;

/** Libraries are checked too, so a type that only paygym's dev dependencies have is an error and not `any`. */
const COMPILER_OPTIONS = {
  target: 'es2023',
  module: 'nodenext',
  strict: true,
  skipLibCheck: false,
  types: [join(packageRoot, 'node_modules/@types/node')],
};

/** Compiles a program that uses both of paygym's entry points, and returns the file to run. */
export async function compileTypedProgram(project: string): Promise<string> {
  const folder = join(project, 'typed-program');
  await writeFiles(folder, {
    'main.ts': PROGRAM,
    'tsconfig.json': JSON.stringify({ compilerOptions: COMPILER_OPTIONS }),
  });
  await execa(join(packageRoot, 'node_modules/.bin/tsc'), ['--project', folder]);
  return join(folder, 'main.js');
}
