// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A program: reads a bundle on stdin, loads it in the stack's folder, and prints its exports' names and V8's compiled code.
import { text } from 'node:stream/consumers';
import { serialize } from 'node:v8';
import { runBundle } from './bundle-loader.mjs';

export interface CompiledBundle {
  names: string[];
  code: Buffer;
}

// The compiled code keeps this name for stack traces, so it is no path of the host.
const [, , name = ''] = process.argv;
const { script, exports } = runBundle(name, await text(process.stdin));
// Only now, so that it has every function that loading the package calls.
const compiled: CompiledBundle = { names: Object.keys(exports), code: script.createCachedData() };
process.stdout.write(serialize(compiled));
