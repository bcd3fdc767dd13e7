/** A request that is not carried out. Its message says what to do next. */
export class Refusal extends Error {
  readonly statusCode: number;
  readonly code: string;

  constructor(statusCode: number, code: string, message: string) {
    super(message);
    this.statusCode = statusCode;
    this.code = code;
  }
}

/** Another tenant's id is answered like one that does not exist. */
export function notFound(what: string, id: string | number, next: string): never {
  throw new Refusal(404, 'not_found', `There is no ${what} "${id}". ${next}`);
}
