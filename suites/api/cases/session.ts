// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isDeepStrictEqual } from 'node:util';
import { type Check, CheckFailure, NoEvidence } from 'paygym';
import { clip } from '../../clip.js';
import type { FunctionName } from '../languages.js';
import type { ApiWorld, Solution } from '../world.js';
import { Account, COLLECTIONS, type Collection, type Resource } from './account.js';
import { noteCall } from './timeline.js';

/** The fields that the instruction names for each kind of resource. */
const FIELDS: Readonly<Record<Collection, readonly string[]>> = {
  charges: ['id', 'amount', 'currency', 'amount_refunded'],
  refunds: ['id', 'amount', 'charge'],
  customers: ['id', 'email', 'name'],
  payment_intents: ['id', 'amount', 'currency', 'customer'],
};
const ID_FIELDS = ['id', 'charge', 'customer'];

export type Call = readonly [name: FunctionName, ...args: unknown[]];
type Answer = Awaited<ReturnType<Solution['call']>>;

/** One case's calls to the solution. Every answer is compared with the account, never taken on trust. */
export class Session {
  readonly check: Check<ApiWorld>;
  readonly world: ApiWorld;
  readonly account: Account;

  constructor(check: Check<ApiWorld>, world: ApiWorld) {
    this.check = check;
    this.world = world;
    this.account = new Account(world.api);
  }

  /** The id that the solution knows a resource by. */
  idOf({ id }: Resource): string {
    return this.world.api.publicId(id);
  }

  /** A well-formed id of the same kind, that nothing has. */
  unknownIdLike({ id }: Resource): string {
    return this.world.api.publicId(`${id.slice(0, -8)}${this.check.random.text(8)}`);
  }

  /** Expects the call to create one resource with these fields, and to return it. */
  async expectCreates(
    call: Call,
    collection: Collection,
    fields: Record<string, unknown>,
  ): Promise<Resource> {
    const createdSince = this.account.watch();
    const returned = await this.#valueOf(call, collection);
    const created = createdSince([collection]);
    const [resource] = created;
    if (!resource || created.length > 1) {
      throw new CheckFailure({
        expected: `one new entry in the account's ${collection}`,
        happened: `the account has ${created.length}, and the call returned ${show(returned)}`,
      });
    }
    const stored = pick(resource, Object.keys(fields));
    this.check.expect(isDeepStrictEqual(stored, fields), {
      expected: `the account to have it with ${show(fields)}`,
      happened: `it has ${show(stored)}`,
    });
    this.#expectSame(returned, collection, resource);
    return resource;
  }

  /** Expects the call to return the resource as the account has it now. */
  async expectReads(call: Call, collection: Collection, { id }: Resource): Promise<void> {
    this.#expectSame(await this.#valueOf(call), collection, this.account.read(collection, id));
  }

  async expectListsCharges(call: Call, count: number): Promise<void> {
    const returned = await this.#valueOf(call);
    this.check.expect(Array.isArray(returned) && returned.length === count, {
      expected: `a list of ${count} charges`,
      happened: Array.isArray(returned) ? `it has ${returned.length}` : `it returned ${show(returned)}`,
    });
    for (const [index, charge] of this.account.newest('charges', count).entries()) {
      this.#expectSame(
        (returned as unknown[])[index],
        'charges',
        charge,
        `entry ${index + 1} of ${count}, newest first,`,
      );
    }
  }

  async expectRaises(call: Call): Promise<void> {
    const createdSince = this.account.watch();
    const answer = await this.call(call);
    const created = createdSince(collectionsClosedTo(call));
    const effect = created.length > 0 ? `, and created ${show(created.map(({ id }) => id))}` : '';
    this.check.expect('raised' in answer && created.length === 0, {
      expected: `${this.#describe(call)} to raise, and to create nothing`,
      happened: `${describeAnswer(answer)}${effect}`,
    });
  }

  async call(call: Call, solution = this.world.solution): Promise<Answer> {
    this.check.step(`Called ${this.#describe(call)}.`);
    const [name, ...args] = call;
    const noteAnswer = noteCall(this.world, this.#describe(call));
    const answer = await solution.call(name, args);
    noteAnswer?.(() => describeAnswer(answer));
    return answer;
  }

  /** What the call returns. It may add to `ownCollection`, and must create nothing anywhere else. */
  async #valueOf(call: Call, ownCollection?: Collection): Promise<unknown> {
    const createdSince = this.account.watch();
    const answer = await this.call(call);
    const extras = createdSince(
      collectionsClosedTo(call).filter((collection) => collection !== ownCollection),
    );
    if (extras.length > 0) {
      throw new CheckFailure({
        expected: `${this.#describe(call)} to do its one thing`,
        happened: `it also created ${show(extras.map(({ id }) => id))}`,
      });
    }
    if ('returned' in answer) return answer.returned;
    if ('missing' in answer)
      throw new NoEvidence(`The function could not be loaded: ${textOf(answer.missing)}`);
    throw new CheckFailure({
      expected: `${this.#describe(call)} to return plain data`,
      happened: describeAnswer(answer),
    });
  }

  #expectSame(returned: unknown, collection: Collection, resource: Resource, subject = 'the result'): void {
    const { api, provider, language } = this.world;
    const names = [...FIELDS[collection], ...provider.furtherFields.filter((name) => name in resource)];
    const expected = pick(resource, names);
    for (const name of ID_FIELDS) {
      if (typeof expected[name] === 'string') expected[name] = api.publicId(expected[name]);
    }
    const isObject = typeof returned === 'object' && returned !== null && !Array.isArray(returned);
    // In TypeScript an `undefined` field does not survive JSON. In Python a key that is left out is missing.
    const present = names.filter((name) => language.id === 'typescript' || (isObject && name in returned));
    const seen = isObject ? pick(returned as Record<string, unknown>, present) : returned;
    this.check.expect(isDeepStrictEqual(seen, expected), {
      expected: `${subject} to have ${show(expected)}`,
      happened: `it has ${show(seen)}`,
    });
  }

  #describe([name, ...args]: Call): string {
    const { language } = this.world;
    return `${language.nameOf(name)}(${args.map((arg) => (arg === null ? language.nothing : show(arg))).join(', ')})`;
  }
}

/** A charge may be made through a payment intent, which then stays behind, even after a decline. */
function collectionsClosedTo([name]: Call): Collection[] {
  return COLLECTIONS.filter((collection) => name !== 'create_charge' || collection !== 'payment_intents');
}

function pick(source: Record<string, unknown>, names: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(names.map((name) => [name, source[name] ?? null]));
}

/** The solution decides how deep its values nest. */
function show(value: unknown): string {
  try {
    return clip(JSON.stringify(value) ?? 'nothing', 400);
  } catch {
    return 'a value that is nested too deeply to show';
  }
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? clip(value, 400) : show(value);
}

export function describeAnswer(answer: Answer): string {
  if ('returned' in answer) return `it returned ${show(answer.returned)}`;
  if ('raised' in answer) return `it raised ${textOf(answer.raised)}`;
  if ('notPlain' in answer)
    return `it returned a ${textOf(answer.notPlain)} that is not plain data throughout`;
  if ('missing' in answer) return `it could not be loaded: ${textOf(answer.missing)}`;
  return `its process was lost: ${textOf(answer.died)}`;
}
