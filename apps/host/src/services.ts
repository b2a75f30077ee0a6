export const SERVICES = [
  'parser',
  'validator',
  'differ',
  'applier',
  'reconciler',
  'relay',
  'fetcher',
  'api',
] as const;
export type ServiceName = (typeof SERVICES)[number];
