// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID } from 'node:crypto';
import { Refusal, type Service, type ServiceAccess, type ServiceHost, startService } from 'paygym';
import { RECORD_FILL, Scriptline } from './scriptline.js';

/** A Scriptline for the solver, with routes to play the prescriber and other pharmacies. Grading has none of them. */
export async function startPracticeScriptline(host: ServiceHost): Promise<ServiceAccess> {
  const scriptline = new Scriptline();
  const service: Service = await startService(host, {
    ...scriptline.routes,
    'POST /practice/prescriptions': ({ body }) => {
      const { id, token } = scriptline.issue({
        id: `rx-${randomUUID()}`,
        patientId: body.string('patientId'),
        medicine: body.string('medicine'),
        packsPerFill: body.integer('packsPerFill'),
        fillsAllowed: body.integer('fillsAllowed'),
        expiresAt: body.string('expiresAt'),
      });
      return { status: 201, json: { id, token } };
    },
    'POST /practice/prescriptions/:id/revoke': (request) => {
      scriptline.entryFor(request).revoke();
      return { json: {} };
    },
    'POST /practice/prescriptions/:id/fill-elsewhere': (request) => ({
      json: scriptline.entryFor(request).fillElsewhere(request.body.integer('packs')),
    }),
    'POST /practice/prescriptions/:id/fault': (request) => {
      scriptline.entryFor(request);
      const effect = request.body.string('effect');
      if (effect !== 'refuse' && effect !== 'lose-reply')
        throw new Refusal(400, 'The effect is "refuse" or "lose-reply".');
      service.disrupt({ effect, route: RECORD_FILL, mentioning: request.param('id'), times: 1 });
      return { json: {} };
    },
  });
  return scriptline.accessAt(service);
}
