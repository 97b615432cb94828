// Package retryafter reads and writes HTTP's Retry-After header.
package retryafter

import (
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	name = "Retry-After"
	// longest only keeps sums of durations from overflowing. Each caller sets its own, much lower, bound.
	longest = 100 * 365 * 24 * time.Hour
)

// Parse returns how long a response asks its client to wait. The header holds a date or a number of seconds, which
// some servers write with a fraction. The result is zero if the header is missing, malformed or in the past.
func Parse(header http.Header) time.Duration {
	value := header.Get(name)
	if date, err := http.ParseTime(value); err == nil {
		return min(max(time.Until(date), 0), longest)
	}
	return ParseCount(value, time.Second)
}

// ParseCount reads a wait that is written as a positive number of some unit, and returns zero for any other text.
func ParseCount(text string, unit time.Duration) time.Duration {
	count, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(count) || count <= 0 {
		return 0
	}
	return time.Duration(min(count*float64(unit), float64(longest)))
}

// Set asks a client to wait, rounding up to whole seconds. It does nothing unless the wait is positive.
func Set(header http.Header, wait time.Duration) {
	if wait > 0 {
		header.Set(name, strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	}
}
