-- +goose Up

-- Set for a message that says whether a connection works. Each recipient gets those of one connection in order.
-- It is no foreign key, since the message is still sent after its connection is deleted.
ALTER TABLE deliveries ADD COLUMN connection_id uuid;
CREATE INDEX deliveries_by_connection ON deliveries (connection_id, created_at) WHERE connection_id IS NOT NULL;
