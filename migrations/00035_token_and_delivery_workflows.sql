-- +goose Up

-- A grant has one Refresh workflow, whose subject is its connection.
DELETE FROM outbox WHERE workflow = 'Refresh';
INSERT INTO outbox (workflow, subject)
SELECT 'Refresh', g.connection_id::text FROM grants g JOIN connections c ON c.id = g.connection_id
WHERE NOT g.refused AND g.renew_at IS NOT NULL AND c.is_enabled;
DROP INDEX grants_due;

-- The Revoke workflow counts its own tries.
ALTER TABLE revocations
    DROP tries,
    -- The member whose personal account the token was for. Null for an organization's connection.
    ADD owner_id uuid;
-- Nobody knows whose these tokens were. The nil id names no member, so nobody is told about them.
UPDATE revocations SET owner_id = '00000000-0000-0000-0000-000000000000';

-- Each delivery has a Notify workflow of its own, which keeps the time of the next try. Only the sender's lease is left.
ALTER TABLE deliveries DROP notice_id;
ALTER TABLE deliveries RENAME due_at TO claimed_until;
UPDATE deliveries SET claimed_until = least(claimed_until, now() + interval '20 seconds');
DELETE FROM outbox WHERE workflow = 'Notify';
INSERT INTO outbox (workflow, subject) SELECT 'Notify', id::text FROM deliveries;
