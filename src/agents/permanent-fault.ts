import { Fault } from '../support/errors.js';

/** A fault of a model's API that trying again cannot mend, such as a refused key. The user has to act. */
export class PermanentFault extends Fault {
  constructor(message: string) {
    super('model-api', message);
  }
}
