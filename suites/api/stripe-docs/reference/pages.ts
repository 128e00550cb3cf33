// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { fieldList } from './field-list.js';
import { actionOf, capitalise, folderOf, nounOf, snakeCase } from './names.js';
import type { Method, ResourceDescription } from './read-resource.js';

export type Page = [path: string, markdown: string];

export function resourcePages(resource: ResourceDescription): Page[] {
  const folder = folderOf(resource.name);
  return [
    [`${folder}.md`, overviewPage(resource)],
    [`${folder}/object.md`, objectPage(resource)],
    ...resource.methods.map(
      (method): Page => [`${folder}/${actionOf(method.name)}.md`, methodPage(resource.name, method)],
    ),
  ];
}

export function contentsPage(resources: readonly ResourceDescription[], apiVersion: string): Page {
  const lines = resources.map(({ name }) => `- [${capitalise(nounOf(name))}s](/${folderOf(name)})`);
  const markdown = paragraphs(
    '# API reference',
    `For API version \`${apiVersion}\`. The guides are on the [home page](/).`,
    lines.join('\n'),
    'Generated from the `stripe` package for Node.js, under [its licence](/license).',
  );
  return ['api.md', markdown];
}

export function licencePage(packageVersion: string, licence: string): Page {
  const origin = `The API reference is generated from version ${packageVersion} of the npm package \`stripe\`.`;
  return ['license.md', paragraphs('# Licence of the API reference', origin, licence)];
}

function overviewPage({ name, methods }: ResourceDescription): string {
  const folder = folderOf(name);
  const lines = methods.map((method) => {
    const action = actionOf(method.name);
    return `- [${action}](/${folder}/${action}): \`${method.verb} ${method.path}\``;
  });
  return paragraphs(`# ${capitalise(nounOf(name))}s`, [`- [object](/${folder}/object)`, ...lines].join('\n'));
}

function objectPage({ name, attributes }: ResourceDescription): string {
  return paragraphs(`# The ${nounOf(name)} object`, '## Attributes', fieldList(attributes, 'attribute'));
}

function methodPage(resourceName: string, method: Method): string {
  return paragraphs(
    `# ${titleOf(resourceName, method)}`,
    `\`${method.verb} ${method.path}\``,
    method.prose,
    resultOf(resourceName, method),
    sdkCalls(resourceName, method),
    '## Parameters',
    fieldList(method.parameters, 'parameter') || 'None.',
  );
}

function titleOf(resourceName: string, method: Method): string {
  const noun = nounOf(resourceName);
  if (method.name === 'list') return `List all ${noun}s`;
  return `${capitalise(nounOf(actionOf(method.name)))} ${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
}

function resultOf(resourceName: string, method: Method): string {
  const object = `[${nounOf(resourceName)} object](/${folderOf(resourceName)}/object)`;
  if (method.name === 'del') return 'Returns `id`, `object` and `deleted: true`.';
  if (method.name === 'list')
    return `Returns [one page](/api/pagination). Each entry of \`data\` is the ${object}.`;
  return `Returns the ${object}.`;
}

function sdkCalls(resourceName: string, method: Method): string {
  const id = method.path.includes(':') ? 'id, ' : '';
  const action = actionOf(method.name);
  const nodeService = `${resourceName.charAt(0).toLowerCase()}${resourceName.slice(1)}s`;
  const clientCall = `client.v1.${snakeCase(resourceName)}s.${action}(${id}params)`;
  // On Python's resource classes, `update` is the name of a dictionary-like method.
  const classCall = `stripe.${resourceName}.${action === 'update' ? 'modify' : action}(${id}**params)`;
  return `- Node: \`stripe.${nodeService}.${method.name}(${id}params)\`\n- Python: \`${clientCall}\` or \`${classCall}\``;
}

function paragraphs(...parts: string[]): string {
  const filled = parts.map((part) => part.trim()).filter(Boolean);
  return `${filled.join('\n\n')}\n`;
}
