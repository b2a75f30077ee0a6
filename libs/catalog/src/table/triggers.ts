export interface TriggerShape {
  name: string;
  ours: boolean;
  enabled: string;
  onInsert: boolean;
  arguments: string;
  /** Changes whenever the trigger is replaced, disabled or enabled. */
  stamp: string;
}

/** The triggers of the row `c` of pg_class. */
export const TRIGGERS_SQL = `
  array_to_json(ARRAY(
    SELECT json_build_object(
      'name', tgname, 'ours', tgfoid IN ('feedwright.capture_writes'::regproc, 'feedwright.capture_replicated'::regproc),
      'enabled', tgenabled, 'onInsert', tgtype & 4 > 0,
      'arguments', encode(tgargs, 'hex'), 'stamp', oid || '.' || xmin)
    FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal ORDER BY tgname))`;
