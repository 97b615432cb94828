package vault

import "github.com/google/uuid"

// ownerKind says whether an organization or a member owns a secret. Its values are part of the stored format.
type ownerKind byte

const (
	organizationOwner ownerKind = 'o'
	memberOwner       ownerKind = 'm'
)

// Owner is whom a secret belongs to.
type Owner struct {
	kind ownerKind
	id   uuid.UUID
}

// Organization is the owner of a shared secret.
func Organization(id uuid.UUID) Owner { return Owner{organizationOwner, id} }

// Member is the owner of a personal secret.
func Member(id uuid.UUID) Owner { return Owner{memberOwner, id} }

// Place is where a secret is stored. Someone who can write to the database gains nothing by copying a sealed value to
// another owner, row or field, because it does not open there.
type Place struct {
	Owner Owner
	Row   uuid.UUID
	// Field is the table and column, like "connections.credential". Keep the text when the column is renamed.
	Field string
}

// additionalData encodes the format's version and the place, for GCM to authenticate. Only the last part varies in
// length, so no two places share an encoding.
func (p Place) additionalData() []byte {
	data := make([]byte, 0, 2+len(p.Owner.id)+len(p.Row)+len(p.Field))
	data = append(data, formatVersion, byte(p.Owner.kind))
	data = append(data, p.Owner.id[:]...)
	data = append(data, p.Row[:]...)
	return append(data, p.Field...)
}
