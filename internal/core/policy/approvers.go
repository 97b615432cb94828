package policy

import (
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/op"
)

// Approvers says who decides a held call. Its zero value leaves that to any one of those whose role allows it. Its JSON
// is a stored format.
type Approvers struct {
	MemberIDs    []uuid.UUID `json:"member_ids,omitempty" required:"false" maxItems:"200" doc:"With any members or groups named, only they decide, whatever their role."`
	GroupIDs     []uuid.UUID `json:"group_ids,omitempty" required:"false" maxItems:"200"`
	NotRequester bool        `json:"not_requester,omitzero" doc:"The member whose call it is cannot decide it."`
	Quorum       int         `json:"quorum,omitzero" minimum:"1" maximum:"10" default:"1" doc:"How many must approve. One rejection is enough."`
}

// Normalize has one spelling for each meaning.
func (a Approvers) Normalize() Approvers {
	for _, ids := range []*[]uuid.UUID{&a.MemberIDs, &a.GroupIDs} {
		*ids = slices.Compact(slices.SortedFunc(slices.Values(*ids), func(a, b uuid.UUID) int { return slices.Compare(a[:], b[:]) }))
	}
	if a.Quorum == 1 {
		a.Quorum = 0
	}
	return a
}

// Equal compares two that are tidy.
func (a Approvers) Equal(b Approvers) bool {
	return slices.Equal(a.MemberIDs, b.MemberIDs) && slices.Equal(a.GroupIDs, b.GroupIDs) && a.NotRequester == b.NotRequester && a.Quorum == b.Quorum
}

// IsZero reports whether nothing is said.
func (a Approvers) IsZero() bool { return a.Equal(Approvers{}) }

// Named are the members and the groups together. It is nil if there are none.
func (a Approvers) Named() []uuid.UUID { return slices.Concat(a.MemberIDs, a.GroupIDs) }

// Needed is the quorum.
func (a Approvers) Needed() int { return max(a.Quorum, 1) }

// Case is what matters about a call to who decides it.
type Case struct {
	Requester uuid.UUID
	// Personal is a call through the requester's own account.
	Personal bool
}

// Admits reports whether someone is one of the approvers of a call.
func (a Approvers) Admits(someone op.Actor, c Case) bool {
	switch own := someone.UserID == c.Requester; {
	case own && a.NotRequester:
		return false
	case a.Named() == nil:
		return own || (someone.DecidesAll && !c.Personal)
	}
	return slices.Contains(a.MemberIDs, someone.UserID) || slices.ContainsFunc(someone.GroupIDs, func(id uuid.UUID) bool { return slices.Contains(a.GroupIDs, id) })
}

// Panels are the approvers of one call, each of which must reach its quorum. There is at least one.
type Panels []Approvers

// PanelsOf joins a connection's approvers and its binding's. The binding can add to the connection's, and takes nothing away.
func PanelsOf(connection, binding Approvers) Panels {
	switch {
	case connection.IsZero():
		return Panels{binding}
	case binding.IsZero():
		return Panels{connection}
	case binding.Named() == nil:
		binding.MemberIDs, binding.GroupIDs = connection.MemberIDs, connection.GroupIDs
	}
	return Panels{connection, binding}
}

// IsDefault reports whether they say nothing.
func (p Panels) IsDefault() bool { return len(p) == 1 && p[0].IsZero() }

// Named are those that any panel names.
func (p Panels) Named() (named []uuid.UUID) {
	for _, panel := range p {
		named = append(named, panel.Named()...)
	}
	return named
}

// Admits reports whether someone is on any panel.
func (p Panels) Admits(someone op.Actor, c Case) bool {
	return slices.ContainsFunc(p, func(panel Approvers) bool { return panel.Admits(someone, c) })
}

// Missing is how many more must approve at least, given some people who have. One on two panels counts on both.
func (p Panels) Missing(approved []op.Actor, c Case) (missing int) {
	for _, panel := range p {
		short := panel.Needed()
		for _, person := range approved {
			if panel.Admits(person, c) {
				short--
			}
		}
		missing = max(missing, short)
	}
	return missing
}
