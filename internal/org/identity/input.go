package identity

import (
	"bytes"
	"net/mail"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
)

const (
	maxEmailLength = 254

	// MinPasswordLength is the fewest characters that a new password may have.
	MinPasswordLength = 10
	// MaxPasswordLength is the most.
	MaxPasswordLength = 1024
)

// normalizeEmail is the one spelling under which an address is stored and looked up.
func normalizeEmail(email string) string { return strings.ToLower(strings.TrimSpace(email)) }

func cleanEmail(problems *fault.Fields, email string) string {
	email = normalizeEmail(email)
	parsed, err := mail.ParseAddress(email)
	// An invisible character would let one member pass for another.
	invisible := strings.ContainsFunc(email, func(c rune) bool { return !unicode.IsPrint(c) })
	if err != nil || parsed.Address != email || invisible || len(email) > maxEmailLength {
		problems.Add("email", "identity.email_malformed")
	}
	return email
}

func cleanName(problems *fault.Fields, field, name string) string {
	name = strings.TrimSpace(name)
	switch {
	case name == "":
		problems.Add(field, "identity.name_empty")
	case strings.ContainsFunc(name, func(c rune) bool { return unicode.In(c, unicode.Cc, unicode.Bidi_Control) }):
		problems.Add(field, "identity.name_has_controls")
	}
	return name
}

// checkNewPassword does not trim: spaces are as good as any other character.
func checkNewPassword(problems *fault.Fields, field, password string) {
	if length := utf8.RuneCountInString(password); length < MinPasswordLength || length > MaxPasswordLength {
		problems.Add(field, "identity.password_length", "Min", MinPasswordLength, "Max", MaxPasswordLength)
	}
}

// distinct returns the ids in order, each once. Nil stays nil.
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
