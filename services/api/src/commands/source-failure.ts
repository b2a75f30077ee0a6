import { may, type Caller } from '@feedwright/access';
import { Refusal, type FeedAlert, type SubscriberStatus } from '@feedwright/contracts';

// The reason names the source's address, which may itself be the secret that opens it.
const WITHHELD = "The feed's source could not be read. An administrator can see why.";

export const sourceFailureFor = (caller: Caller, failure: string): string =>
  may(caller, 'administer') ? failure : WITHHELD;

export const alertFor = <Alert extends Pick<FeedAlert, 'alert' | 'message'>>(
  caller: Caller,
  found: Alert,
): Alert =>
  found.alert === 'source-failing' ? { ...found, message: sourceFailureFor(caller, found.message) } : found;

export const fetchErrorFor = (caller: Caller, error: unknown): unknown =>
  error instanceof Refusal && error.code === 'source.failed'
    ? new Refusal(error.code, sourceFailureFor(caller, error.message))
    : error;

/** A failed delivery names the subscriber's host. */
export const subscriberFor = (caller: Caller, status: SubscriberStatus): SubscriberStatus =>
  status.lastError === null || may(caller, 'administer')
    ? status
    : { ...status, lastError: 'Events could not be delivered. An administrator can see why.' };
