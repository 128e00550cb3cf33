// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Field } from './fields.js';

export type FieldRole = 'parameter' | 'attribute';

/** Levels of nesting shown in full. Below them, and in wide objects, fields are only named. */
const MAX_DEPTH = 2;
const MAX_DESCRIBED_CHILDREN = 15;
const MAX_ENUM_VALUES = 40;

/** A nested Markdown list. Required parameters come first. */
export function fieldList(fields: readonly Field[], role: FieldRole): string {
  const ordered = fields.toSorted((first, second) => Number(first.optional) - Number(second.optional));
  return ordered.flatMap((field) => linesOf(field, role, 1)).join('\n');
}

function linesOf(field: Field, role: FieldRole, depth: number): string[] {
  const { name, prose, children } = field;
  const describesChildren = depth < MAX_DEPTH && children.length <= MAX_DESCRIBED_CHILDREN;
  const parts = [
    `- \`${name}\` (${traitsOf(field, role).join(', ')})`,
    prose.replace(/\s+/g, ' '),
    valuesOf(field),
  ];
  if (!describesChildren && children.length > 0) {
    parts.push(`Fields: ${codeList(children.map((child) => child.name))}.`);
  }
  const nested = describesChildren ? children.flatMap((child) => linesOf(child, role, depth + 1)) : [];
  return [parts.filter(Boolean).join(' '), ...nested.map((line) => `  ${line}`)];
}

function traitsOf(field: Field, role: FieldRole): string[] {
  const traits = [typeOf(field)];
  if (role === 'parameter') traits.push(field.optional ? 'optional' : 'required');
  else if (field.optional) traits.push('may be absent');
  if (field.nullable) traits.push('nullable');
  if (field.clearable) traits.push('an empty value unsets it');
  return traits;
}

function typeOf({ kinds, enumValues, resources }: Field): string {
  const objects = resources.join(' or ');
  if (kinds.length === 0) return objects ? `${objects} object` : 'enum';
  const isArray = kinds.some((kind) => kind.startsWith('array'));
  const alternatives = enumValues.length > 0 && !isArray ? [...kinds, 'enum'] : kinds;
  return `${alternatives.join(' or ')}${objects ? `, expandable to the ${objects}` : ''}`;
}

function valuesOf({ enumValues }: Field): string {
  if (enumValues.length === 0) return '';
  const leftOut = enumValues.length - MAX_ENUM_VALUES;
  return `Values: ${codeList(enumValues.slice(0, MAX_ENUM_VALUES))}${leftOut > 0 ? ` and ${leftOut} more` : ''}.`;
}

function codeList(names: readonly string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}
