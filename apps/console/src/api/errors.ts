import { ApiError, type RefusalCode } from '@feedwright/client';

export const isRefusal = (error: unknown, code: RefusalCode): boolean =>
  error instanceof ApiError && error.code === code;

/** Whether trying again can help: the server was unreachable or in trouble. */
export const mayPass = (error: unknown): boolean => !(error instanceof ApiError) || error.status >= 500;

export function explain(error: Error): string {
  if (isRefusal(error, 'plan.stale'))
    return 'The preview changed just before you approved it. Nothing was applied. Please look at it again.';
  if (isRefusal(error, 'import.wrong_status'))
    return 'This import has moved on in the meantime, so that is no longer possible.';
  if (isRefusal(error, 'access.forbidden'))
    return 'Your role does not allow this. An administrator can help.';
  if (error instanceof ApiError) return error.message;
  return 'Feedwright cannot be reached. Check your connection, then try again.';
}
