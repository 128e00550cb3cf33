// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Declarations, dottedName, type MethodNode, proseOf } from './declarations.js';
import { type Field, FieldReader } from './fields.js';
import type { Resource } from './resources.js';

export interface Method {
  /** As in the Node SDK. */
  name: string;
  verb: string;
  /** With `:id` for an object's id. */
  path: string;
  prose: string;
  parameters: Field[];
}

export interface ResourceDescription {
  name: string;
  attributes: Field[];
  methods: Method[];
}

/** Types and prose come from the resource's `.d.ts` file; verbs and paths from the `.js` file beside it. */
export async function readResource(packageFolder: string, resource: Resource): Promise<ResourceDescription> {
  const read = (path: string): Promise<string> => readFile(join(packageFolder, 'cjs', path), 'utf8');
  const code = await read(`resources/${resource.name}s.js`);
  const declarations = new Declarations([
    await read('shared.d.ts'),
    await read(`resources/${resource.name}s.d.ts`),
  ]);
  const reader = new FieldReader(declarations, resource.name);

  const methods = resource.methods.map((name) => {
    const node = declarations.findMethod(name);
    if (!node) throw new Error(`The stripe package has no method ${name} for ${resource.name}.`);
    const parameters = reader.fieldsOf(parametersTypeOf(node));
    return { name, ...routeOf(name, code), prose: proseOf(node), parameters };
  });
  // `Event` is a union of hundreds of types, which share `EventBase`.
  const base = `${resource.name}Base`;
  const attributes = reader.fieldsOf(declarations.findType(base) ? base : resource.name);
  return { name: resource.name, attributes, methods };
}

function parametersTypeOf(method: MethodNode): string {
  for (const parameter of method.params) {
    if (parameter.type !== 'Identifier' || parameter.name !== 'params') continue;
    if (parameter.typeAnnotation?.type !== 'TSTypeAnnotation') continue;
    const type = parameter.typeAnnotation.typeAnnotation;
    if (type.type === 'TSTypeReference') return dottedName(type.typeName);
  }
  throw new Error('A method of the stripe package has no named type for its parameters.');
}

function routeOf(methodName: string, code: string): Pick<Method, 'verb' | 'path'> {
  const request = String.raw`this\._makeRequest\('(\w+)', ['\x60]([^'\x60]+)`;
  const [, verb, path] =
    new RegExp(String.raw`\b${methodName}\([^)]*\) \{\s*return ${request}`).exec(code) ?? [];
  if (!verb || !path) throw new Error(`The stripe package shows no route for the method ${methodName}.`);
  return { verb, path: path.replace(/\$\{encodeURIComponent\((\w+)\)\}/g, ':$1') };
}
