// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { parse } from '@babel/parser';

// The parser exports no node types of its own, so these are taken from its result.
type Statement = ReturnType<typeof parse>['program']['body'][number];
type StatementOf<Kind> = Extract<Statement, { type: Kind }>;
export type InterfaceNode = StatementOf<'TSInterfaceDeclaration'>;
export type AliasNode = StatementOf<'TSTypeAliasDeclaration'>;
export type TypeNode = AliasNode['typeAnnotation'];
type NameNode = Extract<TypeNode, { type: 'TSTypeReference' }>['typeName'];
type ClassMember = StatementOf<'ClassDeclaration'>['body']['body'][number];
export type MethodNode = Extract<ClassMember, { type: 'TSDeclareMethod' }>;

export interface Declaration {
  node: InterfaceNode | AliasNode;
  /** The namespaces around it, outermost first. */
  scope: readonly string[];
}

/** The types and the class methods that some `.d.ts` files declare. */
export class Declarations {
  readonly #types = new Map<string, Declaration>();
  readonly #methods = new Map<string, MethodNode>();

  constructor(sources: readonly string[]) {
    for (const source of sources) {
      const file = parse(source, { sourceType: 'module', plugins: [['typescript', { dts: true }]] });
      this.#collect(file.program.body, []);
    }
  }

  /** Looks a name up as TypeScript does: in the innermost namespace first. */
  findType(name: string, scope: readonly string[] = []): Declaration | undefined {
    for (let depth = scope.length; depth >= 0; depth--) {
      const declaration = this.#types.get([...scope.slice(0, depth), name].join('.'));
      if (declaration) return declaration;
    }
    return undefined;
  }

  findMethod(name: string): MethodNode | undefined {
    return this.#methods.get(name);
  }

  #collect(statements: readonly Statement[], scope: readonly string[]): void {
    for (const statement of statements) {
      const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
      if (node?.type === 'TSInterfaceDeclaration' || node?.type === 'TSTypeAliasDeclaration') {
        this.#types.set([...scope, node.id.name].join('.'), { node, scope });
      } else if (node?.type === 'TSModuleDeclaration') {
        if (node.id.type !== 'Identifier' || node.body?.type !== 'TSModuleBlock') continue;
        this.#collect(node.body.body, [...scope, node.id.name]);
      } else if (node?.type === 'ClassDeclaration') {
        this.#collectMethods(node.body.body);
      }
    }
  }

  #collectMethods(members: readonly ClassMember[]): void {
    for (const member of members) {
      if (member.type === 'TSDeclareMethod' && member.key.type === 'Identifier') {
        this.#methods.set(member.key.name, member);
      }
    }
  }
}

export function dottedName(node: NameNode): string {
  return node.type === 'Identifier' ? node.name : `${dottedName(node.left)}.${node.right.name}`;
}

/** The text of the doc comment above a member. */
export function proseOf(node: Pick<MethodNode, 'leadingComments'>): string {
  const comment = node.leadingComments?.at(-1)?.value ?? '';
  return comment.replace(/^[ \t]*\* ?/gm, '').trim();
}
