// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes } from 'node:crypto';
import {
  Refusal,
  type Service,
  type ServiceAccess,
  type ServiceReply,
  type ServiceRequest,
  type ServiceRoutes,
} from 'paygym';
import { Entry } from './entry.js';
import { type Prescription, Signer } from './tokens.js';

export const READ_ENTRY = 'GET /v1/prescriptions/:id';
export const RECORD_FILL = 'POST /v1/prescriptions/:id/fills';
export const CANCEL_FILL = 'POST /v1/prescriptions/:id/cancellations';

export interface Issued extends Prescription {
  contents: Prescription;
  token: string;
  entry: Entry;
}

/** Lets a check act at an exact moment: just before or just after `record`, with the app still waiting. */
export type Interception = (record: () => ServiceReply) => ServiceReply | Promise<ServiceReply>;

/** The fictional e-prescription service. The app gets `routes`; the other methods are for checks. */
export class Scriptline {
  readonly apiKey = `sl_${randomBytes(16).toString('hex')}`;
  readonly #signer = new Signer();
  readonly #entries = new Map<string, Entry>();
  readonly #interceptions = new Map<string, Interception>();
  #aheadMs = 0;

  readonly routes: ServiceRoutes = {
    [READ_ENTRY]: (request) => {
      const { status, version, fills } = this.entryFor(request);
      return { json: { status, version, now: new Date(this.now).toISOString(), fills } };
    },
    [RECORD_FILL]: (request) => {
      const entry = this.entryFor(request);
      const { body } = request;
      const ifVersion = body.has('ifVersion') ? body.integer('ifVersion') : undefined;
      const record = (): ServiceReply => {
        const { fill, isNew } = entry.record(body.string('reference'), body.integer('packs'), ifVersion);
        return { status: isNew ? 201 : 200, json: fill };
      };
      const interception = this.#interceptions.get(request.param('id'));
      this.#interceptions.delete(request.param('id'));
      return interception ? interception(record) : record();
    },
    [CANCEL_FILL]: (request) => ({ json: this.entryFor(request).cancel(request.body.string('reference')) }),
  };

  get now(): number {
    return Date.now() + this.#aheadMs;
  }

  setClock(time: number): void {
    this.#aheadMs = time - Date.now();
  }

  issue(prescription: Prescription): Issued {
    const entry = new Entry();
    this.#entries.set(prescription.id, entry);
    return { ...prescription, contents: prescription, token: this.#signer.sign(prescription), entry };
  }

  interceptNextFill(id: string, interception: Interception): void {
    this.#interceptions.set(id, interception);
  }

  entryFor(request: ServiceRequest): Entry {
    if (request.headers.authorization !== `Bearer ${this.apiKey}`) throw new Refusal(401, 'Wrong API key.');
    const entry = this.#entries.get(request.param('id'));
    if (!entry) throw new Refusal(404, 'There is no such prescription.');
    return entry;
  }

  accessAt(service: Service): ServiceAccess {
    return {
      reach: [service.port],
      env: {
        SCRIPTLINE_URL: service.url,
        SCRIPTLINE_API_KEY: this.apiKey,
        SCRIPTLINE_PUBLIC_KEY: this.#signer.publicKeyPem,
      },
    };
  }
}
