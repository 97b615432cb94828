-- +goose Up

-- A migration has no master key. It moves the values that must be sealed here, and whichever command next has the key
-- seals each into its column and deletes it, before anything is served.
CREATE TABLE unsealed_values (
    -- The sealed column, as table.column, and the id of its row.
    field           text NOT NULL,
    row_id          uuid NOT NULL,
    organization_id uuid NOT NULL,
    -- Set if the value is a person's, and not the organization's.
    member_id       uuid,
    value           text NOT NULL,
    PRIMARY KEY (field, row_id)
);

INSERT INTO unsealed_values (field, row_id, organization_id, member_id, value)
SELECT 'connections.sealed_url', id, organization_id, owner_id, url FROM connections
UNION ALL
SELECT 'connections.sealed_resource_metadata', id, organization_id, owner_id, resource_metadata FROM connections WHERE resource_metadata <> ''
UNION ALL
SELECT 'catalog_entries.sealed_url', id, organization_id, NULL, url FROM catalog_entries WHERE organization_id IS NOT NULL
UNION ALL
SELECT 'oauth_clients.sealed_server_url', id, organization_id, NULL, server_url FROM oauth_clients
UNION ALL
SELECT 'models.sealed_base_url', id, organization_id, NULL, base_url FROM models
UNION ALL
SELECT 'research_sources.sealed_base_url', id, organization_id, NULL, base_url FROM research_sources WHERE base_url <> '';

-- Null if the URL came from the organization's catalog, and was hidden from whoever connected it.
ALTER TABLE connections ADD COLUMN url_entered_by uuid;

-- A URL counts as its creator's unless it may have come from one of the organization's own services, which may since
-- have moved or been deleted, or from a stored client. Administrators could read those anyway.
UPDATE connections c SET url_entered_by = created_by
WHERE c.catalog_key = ''
   OR EXISTS (SELECT FROM memberships m WHERE m.organization_id = c.organization_id AND m.user_id = c.created_by AND m.role IN ('owner', 'admin'))
   OR (EXISTS (SELECT FROM catalog_entries e WHERE e.organization_id IS NULL AND e.key = c.catalog_key)
       AND NOT EXISTS (SELECT FROM catalog_entries e WHERE e.organization_id = c.organization_id AND e.key = c.catalog_key)
       AND NOT EXISTS (SELECT FROM oauth_clients o WHERE o.organization_id = c.organization_id AND o.server_url = c.url));

-- The audit log says who last gave a connection another URL.
UPDATE connections c SET url_entered_by = move.user_id
FROM (
    SELECT DISTINCT ON (e.target) e.target, CASE WHEN e.actor_kind = 'person' THEN e.actor_id ELSE k.user_id END AS user_id
    FROM audit_events e LEFT JOIN api_keys k ON k.id = e.actor_id
    WHERE e.action IN ('update_connection', 'update_my_connection') AND e.outcome = 'done' AND e.detail LIKE '%moved to %'
    ORDER BY e.target, e.id DESC
) move
WHERE move.target = c.id::text;

-- A masked URL has its host, and *** for each part that may be secret. Until its URL is sealed, it is only the host.
ALTER TABLE connections RENAME COLUMN url TO masked_url;
ALTER TABLE connections ADD COLUMN sealed_url bytea;
-- The address of a server's metadata usually repeats the server's path.
ALTER TABLE connections ADD COLUMN sealed_resource_metadata bytea;
ALTER TABLE connections DROP COLUMN resource_metadata;
UPDATE connections SET masked_url = coalesce(substring(masked_url FROM '^[^/]*//[^/?#]*'), '');

-- Set for an organization's own service, whose url is then masked. The other entries are public.
ALTER TABLE catalog_entries ADD COLUMN sealed_url bytea;
UPDATE catalog_entries SET url = coalesce(substring(url FROM '^[^/]*//[^/?#]*'), '') WHERE organization_id IS NOT NULL;
-- Connections find their entries by host, so that no whole URL is sent to Postgres.
DROP INDEX catalog_by_url;
CREATE INDEX catalog_by_host ON catalog_entries USING hash ((substring(url FROM '//([^/?#]*)')));

ALTER TABLE oauth_clients ADD COLUMN sealed_server_url bytea;
ALTER TABLE oauth_clients DROP COLUMN server_url;

ALTER TABLE models ADD COLUMN sealed_base_url bytea;
ALTER TABLE models DROP COLUMN base_url;

-- Null for the provider's own server, and for a source that is reached through a connection.
ALTER TABLE research_sources ADD COLUMN sealed_base_url bytea;
ALTER TABLE research_sources DROP COLUMN base_url;
