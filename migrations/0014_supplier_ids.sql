-- A table may hold ids in place of suppliers' names. Its triggers then have a tenth argument, a JSON object that
-- gives the name for each id. An id that it lacks gives null, and such a row is not logged.
CREATE FUNCTION feedwright.supplier_named(stored text, names jsonb) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN names IS NULL THEN stored ELSE names->>stored END;
