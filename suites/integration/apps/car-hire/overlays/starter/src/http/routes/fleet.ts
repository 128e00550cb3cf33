import type { FastifyInstance, FastifyRequest } from 'fastify';
import { EXTRAS } from '../../domain/tariff.ts';
import { staffOnly } from '../plugins/sessions.ts';
import * as schemas from '../schemas.ts';

function plateIn(request: FastifyRequest): string {
  return schemas.plateField.parse(request.params).plate;
}

export async function fleetRoutes(app: FastifyInstance): Promise<void> {
  const { fleet } = app.services;
  const desk = { onRequest: staffOnly };

  app.get('/branches', async () => fleet.branches());

  app.get('/extras', async () => EXTRAS);

  app.get('/offers', async (request) =>
    fleet.search(schemas.search.parse(request.query), request.person?.id),
  );

  app.get('/desk/vehicles', desk, async () => fleet.vehicles());

  app.post('/desk/vehicles', desk, async (request, reply) => {
    return reply.code(201).send(fleet.add(schemas.vehicle.parse(request.body)));
  });

  app.put('/desk/vehicles/:plate/prices', desk, async (request) => {
    return fleet.reprice(plateIn(request), schemas.prices.parse(request.body));
  });

  app.post('/desk/vehicles/:plate/transfer', desk, async (request) => {
    return fleet.transfer(plateIn(request), schemas.transfer.parse(request.body).branchCode);
  });

  app.post('/desk/vehicles/:plate/retirement', desk, async (request) => fleet.retire(plateIn(request)));
}
