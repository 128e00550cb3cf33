import type { FastifyInstance } from 'fastify';
import type { Services } from '../../container.ts';
import type { Review } from '../../programme/review-service.ts';
import { signedIn } from '../guards.ts';
import { TEXT, wholeNumber, withBody } from '../schemas.ts';

interface IdRoute {
  Params: { id: string };
}

export function programmeRoutes(app: FastifyInstance, services: Services): void {
  const { programme, reviews, seats } = services;

  app.get('/v1/films', async () =>
    programme
      .films()
      .map((film) => ({ ...film, screenings: programme.upcoming(film), reviews: reviews.of(film) })),
  );

  app.get<IdRoute>('/v1/screenings/:id(^\\d+$)', async ({ params }) => {
    const screening = programme.screening(Number(params.id));
    return { ...screening, film: programme.film(screening.filmId).title, rows: seats.plan(screening) };
  });

  app.put<IdRoute & { Body: Review }>(
    '/v1/films/:id(^\\d+$)/review',
    withBody({ stars: wholeNumber(1, 5), comment: TEXT }),
    async (request) => {
      const film = programme.film(Number(request.params.id));
      reviews.write(signedIn(services, request), film, request.body);
      return reviews.of(film);
    },
  );
}
