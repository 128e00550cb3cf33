// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type Declarations, dottedName, proseOf, type TypeNode } from './declarations.js';
import { nounOf } from './names.js';

/** What a value may be, in the API's terms rather than TypeScript's. */
export interface Shape {
  /** Alternatives, such as `string` or `array of objects`. */
  kinds: string[];
  enumValues: string[];
  /** Other resources that can stand here, such as the one that an id expands to. */
  resources: string[];
  nullable: boolean;
  /** An empty string unsets it. */
  clearable: boolean;
  children: Field[];
}

export interface Field extends Shape {
  name: string;
  optional: boolean;
  prose: string;
}

const PLAIN_KINDS: Partial<Record<TypeNode['type'], string>> = {
  TSStringKeyword: 'string',
  TSNumberKeyword: 'number',
  TSBooleanKeyword: 'boolean',
};

const NAMED_KINDS: Readonly<Record<string, string>> = {
  Decimal: 'decimal string',
  Metadata: 'map of strings',
  MetadataParam: 'map of strings',
};

/** Reads the fields of interfaces, with those of the objects nested in them. */
export class FieldReader {
  readonly #declarations: Declarations;
  readonly #resourceName: string;

  constructor(declarations: Declarations, resourceName: string) {
    this.#declarations = declarations;
    this.#resourceName = resourceName;
  }

  fieldsOf(typeName: string, scope: readonly string[] = []): Field[] {
    const declaration = this.#declarations.findType(typeName, scope);
    if (declaration?.node.type !== 'TSInterfaceDeclaration') {
      throw new Error(`The stripe package declares no interface ${typeName}.`);
    }
    const parents = declaration.node.extends ?? [];
    const inherited = parents.flatMap(({ expression }) => this.fieldsOf(dottedName(expression), scope));

    const own: Field[] = [];
    for (const member of declaration.node.body.body) {
      if (member.type !== 'TSPropertySignature' || member.key.type !== 'Identifier') continue;
      const shape = this.#shapeOf(member.typeAnnotation?.typeAnnotation, declaration.scope);
      own.push({
        ...shape,
        name: member.key.name,
        optional: member.optional === true,
        prose: proseOf(member),
      });
    }
    return [...own, ...inherited.filter((field) => !own.some(({ name }) => name === field.name))];
  }

  #shapeOf(node: TypeNode | undefined, scope: readonly string[]): Shape {
    if (!node) return shapeWith({});
    switch (node.type) {
      case 'TSNullKeyword':
        return shapeWith({ nullable: true });
      case 'TSLiteralType':
        return shapeWith({ enumValues: 'value' in node.literal ? [String(node.literal.value)] : [] });
      case 'TSUnionType':
        return unionOf(node.types.map((member) => this.#shapeOf(member, scope)));
      case 'TSTypeReference':
        return this.#shapeOfReference(dottedName(node.typeName), node.typeParameters?.params[0], scope);
      default:
        return shapeWith({ kinds: [PLAIN_KINDS[node.type] ?? 'object'] });
    }
  }

  #shapeOfReference(name: string, argument: TypeNode | undefined, scope: readonly string[]): Shape {
    // `OtherString` only keeps an enum open to future values, and a deleted object is its resource's stub.
    if (name === 'OtherString' || name.startsWith('Deleted')) return shapeWith({});
    if (name === 'Emptyable') return { ...this.#shapeOf(argument, scope), clearable: true };
    if (name === 'Array') return arrayOf(this.#shapeOf(argument, scope));
    if (name === 'ApiList') {
      const { resources } = this.#shapeOf(argument, scope);
      return shapeWith({ kinds: [`list of ${resources.join(' or ')} objects`] });
    }
    const kind = NAMED_KINDS[name];
    if (kind) return shapeWith({ kinds: [kind] });

    const declaration = this.#declarations.findType(name, scope);
    // A resource has a page of its own, and may contain itself.
    if (!declaration || name === this.#resourceName) return shapeWith({ resources: [nounOf(name)] });
    if (declaration.node.type === 'TSTypeAliasDeclaration') {
      return this.#shapeOf(declaration.node.typeAnnotation, declaration.scope);
    }
    return shapeWith({ kinds: ['object'], children: this.fieldsOf(name, scope) });
  }
}

function shapeWith(parts: Partial<Shape>): Shape {
  return {
    kinds: [],
    enumValues: [],
    resources: [],
    nullable: false,
    clearable: false,
    children: [],
    ...parts,
  };
}

function unionOf(shapes: readonly Shape[]): Shape {
  return {
    kinds: [...new Set(shapes.flatMap(({ kinds }) => kinds))],
    enumValues: shapes.flatMap(({ enumValues }) => enumValues),
    resources: shapes.flatMap(({ resources }) => resources),
    nullable: shapes.some(({ nullable }) => nullable),
    clearable: shapes.some(({ clearable }) => clearable),
    children: shapes.flatMap(({ children }) => children),
  };
}

function arrayOf(element: Shape): Shape {
  return { ...element, kinds: [`array of ${element.kinds[0] ?? 'string'}s`] };
}
