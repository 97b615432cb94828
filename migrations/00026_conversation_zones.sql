-- +goose Up

-- The time zone whose date and time a conversation's model is told. Empty while none is known, which is told as UTC.
ALTER TABLE conversations ADD COLUMN zone text NOT NULL DEFAULT '';
CREATE INDEX conversations_with_own_zone ON conversations (organization_id, user_id, updated_at)
WHERE zone <> '' AND starter_id = user_id AND NOT by_routine;

UPDATE conversations c SET zone = t.zone FROM runs r JOIN routines t ON t.id = r.routine_id WHERE r.conversation_id = c.id;
