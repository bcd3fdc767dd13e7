/** An error that is sent to the caller with its HTTP status. Its message says what to do next. */
export class ApiError extends Error {
  readonly statusCode: number;
  readonly code: string;

  constructor(statusCode: number, code: string, message: string) {
    super(message);
    this.statusCode = statusCode;
    this.code = code;
  }
}

/** Throws a 404. An id of another tenant gets the same answer as one that does not exist. */
export function notFound(what: string, id: string | number, next: string): never {
  throw new ApiError(404, 'not_found', `There is no ${what} "${id}". ${next}`);
}
