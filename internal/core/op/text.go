package op

import (
	"cmp"
	"strings"
	"time"
	"unicode"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
)

// TrimPasted drops the spaces and invisible marks that come along when text is copied.
func TrimPasted(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}

// ParseWait reads how long a request is willing to wait for a change. An empty text means no wait.
func ParseWait(text string) (time.Duration, error) {
	wait, err := time.ParseDuration(cmp.Or(text, "0"))
	if err != nil || wait < 0 || wait > 5*time.Minute {
		return 0, fault.InvalidFrom("wait", i18n.Verbatim("Give a time with its unit, like 30s, up to the limit of 5m."))
	}
	return wait, nil
}

// CleanKey trims and checks an idempotency key, which may be empty.
func CleanKey(key string) (string, error) {
	const maxBytes = 255
	key = strings.TrimSpace(key)
	if len(key) > maxBytes || strings.ContainsFunc(key, unicode.IsControl) {
		problem := i18n.Verbatimf("An idempotency key is up to %d bytes of plain text.", maxBytes)
		return "", fault.InvalidFrom("idempotency_key", problem)
	}
	return key, nil
}

// KeyLifetime is how long after its end a call or a run can still be found by its idempotency key.
const KeyLifetime = 30 * 24 * time.Hour
