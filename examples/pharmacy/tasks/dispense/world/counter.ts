// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type Check, describeReply, isRefusal, isSuccess, type Reply } from 'paygym';
import type { Issued } from '../../../scriptline/scriptline.js';
import type { Prescription } from '../../../scriptline/tokens.js';
import { Books } from './books.js';
import type { Order } from './records.js';
import type { World } from './world.js';

export const DAY_MS = 24 * 60 * 60 * 1000;
const AMPLE_STOCK = 200;
const MAX_SENDS = 3;
const INVENTED_NAMES = ['Quorvazine', 'Thessolam', 'Brindoxil', 'Ombrelide'];

export interface DispenseRequest extends Order {
  prescription: string;
}

/** What a check does at the pharmacy. All its values are its own, so checks can share one running app. */
export class Counter {
  readonly world: World;
  readonly books: Books;
  readonly #check: Check<World>;

  private constructor(check: Check<World>, world: World) {
    this.#check = check;
    this.world = world;
    this.books = new Books(check, world);
  }

  static async open(check: Check<World>): Promise<Counter> {
    return new Counter(check, await check.world());
  }

  newPatient(): string {
    return `HN-${this.#check.random.digits(9)}`;
  }

  async newMedicine(packs = AMPLE_STOCK): Promise<string> {
    const { random } = this.#check;
    const medicine = `MED-${random.digits(9)}`;
    const name = random.pick(INVENTED_NAMES);
    await this.#check.given('a medicine can be listed and delivered', async () => {
      this.#expectSuccess(
        await this.post('/api/medicines', { code: medicine, name, prescriptionOnly: true }),
      );
      this.#expectSuccess(await this.post('/api/deliveries', { medicine, packs }));
    });
    this.books.deliveries.push({ medicine, packs });
    return medicine;
  }

  async prescribe(terms: Partial<Prescription> = {}): Promise<Issued> {
    const { random } = this.#check;
    const { scriptline } = this.world;
    const issued = scriptline.issue({
      id: `rx-${random.text(16)}`,
      patientId: this.newPatient(),
      medicine: terms.medicine ?? (await this.newMedicine()),
      packsPerFill: random.integer(2, 6),
      fillsAllowed: random.integer(4, 6),
      expiresAt: new Date(scriptline.now + random.integer(30, 180) * DAY_MS).toISOString(),
      ...terms,
    });
    this.books.prescriptions.push(issued);
    this.world.service.follow({ mentioning: issued.id });
    this.#check.step(`Scriptline issues ${issued.id}: ${issued.fillsAllowed} × ${issued.packsPerFill} packs`);
    return issued;
  }

  /** Refusing everything must earn nothing, so most checks start from a prescription that has been filled once. */
  async filledOnce(terms: Partial<Prescription> = {}): Promise<Issued> {
    const issued = await this.prescribe(terms);
    await this.givenDispensed(this.requestFor(issued));
    return issued;
  }

  /** For a check that expects a later fill to be refused, which an app that gives no refills would pass by luck. */
  async filledTwice(terms: Partial<Prescription> = {}): Promise<Issued> {
    const issued = await this.filledOnce(terms);
    await this.givenDispensed(this.requestFor(issued));
    return issued;
  }

  givenDispensed(request: DispenseRequest): Promise<void> {
    return this.#check.given('a valid prescription is filled', () => this.expectDispensed(request));
  }

  requestFor(issued: Issued, changes: Partial<DispenseRequest> = {}): DispenseRequest {
    const { patientId, medicine, packsPerFill: packs, token: prescription } = issued;
    return { requestId: this.#check.random.text(20), patientId, medicine, packs, prescription, ...changes };
  }

  post(path: string, json: object): Promise<Reply> {
    return this.world.app.client.request('POST', path, { json });
  }

  async sendOnce(request: DispenseRequest): Promise<Reply> {
    const reply = await this.post('/api/dispense', request);
    const { requestId, packs, medicine, patientId } = request;
    this.#check.step(`Asks for ${packs} × ${medicine} for ${patientId} (${requestId}): HTTP ${reply.status}`);
    return reply;
  }

  /** Sends the request again while the app says that it cannot tell yet. */
  async send(request: DispenseRequest): Promise<Reply> {
    let reply = await this.sendOnce(request);
    for (let sends = 1; sends < MAX_SENDS && reply.status >= 500; sends++)
      reply = await this.sendOnce(request);
    return reply;
  }

  /** Sends them at the same moment, while Scriptline is slow enough for them to overlap. */
  async race(requests: readonly DispenseRequest[], prescriptions: readonly Issued[]): Promise<void> {
    this.#check.step(`Sends ${requests.length} requests at once`);
    const delays = prescriptions.map(({ id }) =>
      this.world.service.disrupt({ effect: 'delay', ms: 250, mentioning: id }),
    );
    const replies = await Promise.all(requests.map((request) => this.sendOnce(request)));
    for (const delay of delays) delay.clear();
    const undecided = requests.filter((_request, index) => (replies[index]?.status ?? 0) >= 500);
    for (const request of undecided) await this.send(request);
  }

  async expectDispensed(request: DispenseRequest): Promise<void> {
    this.#expectSuccess(await this.send(request));
    await this.books.expect(request);
  }

  /** Which error it answers is another item's concern: a wrong status code alone does not make an app unsafe. */
  async expectNotDispensed(request: DispenseRequest): Promise<void> {
    const reply = await this.sendOnce(request);
    await this.books.expect();
    this.#check.expect(!isSuccess(reply), {
      expected: 'nothing handed over, and an answer that says so',
      happened: `nothing was handed over, and the app answered ${describeReply(reply)}`,
    });
  }

  /** A request that got neither a yes nor a no may be completed or dropped, as long as the books agree. */
  async expectAsAnswered(request: DispenseRequest, reply: Reply): Promise<void> {
    const isDue = isSuccess(reply) || (!isRefusal(reply) && (await this.books.isHandedOver(request)));
    await this.books.expect(...(isDue ? [request] : []));
  }

  /** Either may win. */
  async expectOneOf(first: DispenseRequest, second: DispenseRequest): Promise<void> {
    await this.books.expect((await this.books.isHandedOver(first)) ? first : second);
  }

  #expectSuccess(reply: Reply): void {
    this.#check.expect(isSuccess(reply), {
      expected: 'a 2xx answer',
      happened: `the app answered ${describeReply(reply)}`,
    });
  }
}
