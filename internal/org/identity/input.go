package identity

import (
	"net/mail"
	"strings"
	"unicode"
	"unicode/utf8"

	"sluice/internal/core/fault"
)

const (
	maxEmailLength = 254

	// MinPasswordLength is the fewest characters that a new password may have.
	MinPasswordLength = 10
	// MaxPasswordLength is the most characters that a new password may have.
	MaxPasswordLength = 1024
)

// normalizeEmail returns the spelling under which an address is stored and looked up.
func normalizeEmail(email string) string { return strings.ToLower(strings.TrimSpace(email)) }

// cleanEmail normalizes an address, and adds a problem unless it is a bare, well-formed address.
func cleanEmail(problems *fault.Fields, email string) string {
	email = normalizeEmail(email)
	parsed, err := mail.ParseAddress(email)
	isBareAddress := err == nil && parsed.Address == email
	// An invisible character would let one member pass for another.
	hasInvisible := strings.ContainsFunc(email, func(c rune) bool { return !unicode.IsPrint(c) })
	if !isBareAddress || hasInvisible || len(email) > maxEmailLength {
		problems.Add("email", "identity.email_malformed")
	}
	return email
}

// cleanName trims a name, and adds a problem if the name is empty or has control characters.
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

// validName is cleanName for an input whose only field to check is "name".
func validName(name string) (string, error) {
	var problems fault.Fields
	name = cleanName(&problems, "name", name)
	return name, problems.Err()
}

// checkNewPassword adds a problem if a password is too short or too long. Spaces count like any other character, so the
// password is not trimmed.
func checkNewPassword(problems *fault.Fields, field, password string) {
	if length := utf8.RuneCountInString(password); length < MinPasswordLength || length > MaxPasswordLength {
		problems.Add(field, "identity.password_length", "Min", MinPasswordLength, "Max", MaxPasswordLength)
	}
}
