/** Why Feedwright could not start. The code is stable, and the message is for people. */
export class StartFailure extends Error {
  constructor(
    readonly code: 'database.unavailable' | 'port.taken',
    message: string,
  ) {
    super(message);
  }
}
