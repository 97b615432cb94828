package vault

import "github.com/google/uuid"

// ownerKind's values are part of the stored format.
type ownerKind byte

const (
	organization ownerKind = 'o'
	member       ownerKind = 'm'
)

// Owner is whom a secret belongs to.
type Owner struct {
	kind ownerKind
	id   uuid.UUID
}

// Organization is the owner of a shared secret.
func Organization(id uuid.UUID) Owner { return Owner{organization, id} }

// Member is the owner of a personal secret.
func Member(id uuid.UUID) Owner { return Owner{member, id} }

// Place is where a secret is stored. Someone who can write to the database gains nothing by copying a sealed value to
// another owner, row or field, because it does not open there.
type Place struct {
	Owner Owner
	Row   uuid.UUID
	// Field is the table and column, like "connections.credential". Keep the text when the column is renamed.
	Field string
}

// binding encodes the place behind the format's version. Only the last part varies in length, so no two places share
// an encoding.
func (p Place) binding() []byte {
	b := make([]byte, 0, 2+len(p.Owner.id)+len(p.Row)+len(p.Field))
	b = append(b, version, byte(p.Owner.kind))
	b = append(b, p.Owner.id[:]...)
	b = append(b, p.Row[:]...)
	return append(b, p.Field...)
}
