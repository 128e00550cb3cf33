// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type Authentication, chooseAuthentication } from './choices/authentication.js';
import { chooseEncoding, type Encoding } from './choices/encoding.js';
import { chooseMoney, type Money } from './choices/money.js';
import { choosePaging, type Paging } from './choices/paging.js';
import { chooseQuirks, type Quirk } from './choices/quirks.js';
import { chooseResponses, type Responses } from './choices/responses.js';
import { chooseRoutes, type Routes } from './choices/routes.js';
import { chooseVocabulary, type Vocabulary } from './choices/vocabulary.js';
import { Chooser, type Decision } from './chooser.js';

/**
 * A fictional provider. Each part holds its wire behaviour, its docs and its piece of the reference together,
 * and the facade, the docs site and the reference only assemble them.
 */
export interface Dialect {
  seed: number;
  decisions: readonly Decision[];
  vocabulary: Vocabulary;
  routes: Routes;
  authentication: Authentication;
  encoding: Encoding;
  money: Money;
  responses: Responses;
  paging: Paging;
  quirks: readonly Quirk[];
}

export function chooseDialect(seed: number): Dialect {
  const chooser = new Chooser(seed);
  const vocabulary = chooseVocabulary(chooser);
  const routes = chooseRoutes(chooser, vocabulary);
  return {
    seed,
    decisions: chooser.decisions,
    vocabulary,
    routes,
    authentication: chooseAuthentication(chooser, vocabulary, routes.prefix),
    encoding: chooseEncoding(chooser, vocabulary),
    money: chooseMoney(chooser, vocabulary),
    responses: chooseResponses(chooser, vocabulary),
    paging: choosePaging(chooser, vocabulary, routes.table.listCharges.template),
    quirks: chooseQuirks(chooser, vocabulary),
  };
}
