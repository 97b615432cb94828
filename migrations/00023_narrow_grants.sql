-- +goose Up

-- A grant holds only the scopes that its endpoint has a use for.
CREATE FUNCTION scopes_of_use(endpoint text, scopes text[]) RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
    SELECT ARRAY(
        SELECT scope FROM unnest(scopes) scope
        WHERE CASE endpoint
            WHEN '/mcp' THEN scope !~ '^(account|leads|pipelines|audit|credits|roles):' AND scope <> 'connections:manage'
            WHEN '/mcp/research' THEN scope ~ '^(account|leads|pipelines):'
            ELSE scope IN ('agents:view', 'agents:run', 'accounts:use')
        END)
$$;
UPDATE client_grants SET scopes = scopes_of_use(endpoint, scopes);
UPDATE client_requests SET scopes = scopes_of_use(endpoint, scopes);
DROP FUNCTION scopes_of_use;

-- A run that an agent starts is stored under the credential behind that agent. These hold their person's id.
UPDATE runs SET starter_kind = 'person' WHERE starter_kind = 'delegate';
