// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { readFile } from 'node:fs/promises';
import { type FileTree, mergeTrees, type Stack, textFile } from 'paygym';
import { compiledSuitePath, NODE_STRIPE_STACK, PYTHON_STACK, suitePath } from '../paths.js';
import { compileAhead } from '../precompile.js';

export const FUNCTIONS = [
  'create_charge',
  'get_charge',
  'create_refund',
  'create_customer',
  'get_customer',
  'create_payment_intent',
  'get_payment_intent',
  'list_charges',
] as const;

export type FunctionName = (typeof FUNCTIONS)[number];

export interface Language {
  id: 'python' | 'typescript';
  answerFile: string;
  stack: Stack;
  /** The workspace, with this text as its answer. */
  workspace(answer: string): FileTree;
  nameOf(name: FunctionName): string;
  /** How the language writes a missing value. */
  nothing: string;
  /** The workspace to call the solution in, and the command of the bridge that calls it. */
  bridge(files: FileTree): Promise<{ files: FileTree; command: string[] }>;
}

export const python: Language = {
  id: 'python',
  answerFile: 'solution.py',
  stack: PYTHON_STACK,
  workspace: (answer) => new Map([['solution.py', textFile(answer)]]),
  nameOf: (name) => name,
  nothing: 'None',
  async bridge(files) {
    const source = await readFile(suitePath('api/bridge/bridge.py'), 'utf8');
    return { files, command: ['python', '-B', '-c', source] };
  },
};

const MANIFEST: FileTree = new Map([['package.json', textFile('{ "private": true, "type": "module" }\n')]]);
const TSCONFIG = {
  compilerOptions: {
    target: 'es2023',
    module: 'nodenext',
    types: ['node'],
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  },
};

export const typescript: Language = {
  id: 'typescript',
  answerFile: 'solution.ts',
  stack: NODE_STRIPE_STACK,
  workspace: (answer) =>
    new Map([
      ...MANIFEST,
      ['solution.ts', textFile(answer)],
      ['tsconfig.json', textFile(`${JSON.stringify(TSCONFIG, null, 2)}\n`)],
    ]),
  nameOf: (name) => name.replace(/_(\w)/g, (_match, letter: string) => letter.toUpperCase()),
  nothing: 'undefined',
  async bridge(submitted) {
    // The answer is one ES module, whatever manifest lies beside it.
    const files = mergeTrees(submitted, MANIFEST);
    const source = await readFile(compiledSuitePath('api/bridge/bridge.mjs'), 'utf8');
    const compiled = await compileAhead(files, 'solution.ts');
    const command = ['node', '--input-type=module', '--eval', source];
    return compiled ? { files: compiled.files, command: [...command, compiled.entry] } : { files, command };
  },
};
