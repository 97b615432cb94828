package identity

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/google/uuid"
)

// distinct returns the ids sorted and without duplicates. Nil stays nil.
func distinct(ids []uuid.UUID) []uuid.UUID {
	ids = slices.Clone(ids)
	slices.SortFunc(ids, func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) })
	return slices.Compact(ids)
}

// without returns the ids that are not among the others.
func without(ids, others []uuid.UUID) []uuid.UUID {
	drop := make(map[uuid.UUID]bool, len(others))
	for _, id := range others {
		drop[id] = true
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return drop[id] })
}

// summarizeIDs lists ids for the audit log. It cuts a long list short, so that a large group cannot swell the log.
func summarizeIDs(ids []uuid.UUID) string {
	const maxListed = 20
	if len(ids) > maxListed {
		return fmt.Sprintf("%v and %d more", ids[:maxListed], len(ids)-maxListed)
	}
	return fmt.Sprint(ids)
}
