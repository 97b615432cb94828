package retryafter

import (
	"net/http"
	"testing"
	"time"
)

func TestAnyValueGivesAWaitWithinBounds(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"7":                             7 * time.Second,
		" 1.5 ":                         1500 * time.Millisecond,
		"1e99":                          longest,
		"Inf":                           longest,
		"Fri, 31 Dec 9999 23:59:59 GMT": longest,
		"Mon, 02 Jan 2006 15:04:05 GMT": 0,
		"":                              0,
		"-1":                            0,
		"NaN":                           0,
		"soon":                          0,
	} {
		if got := Parse(http.Header{name: {value}}); got != want {
			t.Errorf("%q gave %s, want %s", value, got, want)
		}
	}
}

func TestADateGivesTheTimeUntilThen(t *testing.T) {
	date := time.Now().Add(time.Hour).Truncate(time.Second)
	got := Parse(http.Header{name: {date.UTC().Format(http.TimeFormat)}})
	if got > time.Hour || got < time.Until(date) {
		t.Errorf("a date an hour ahead gave %s", got)
	}
}

func TestAWaitIsWrittenRoundedUp(t *testing.T) {
	for wait, want := range map[time.Duration]string{-time.Second: "", 0: "", time.Millisecond: "1", time.Minute: "60"} {
		header := http.Header{}
		Set(header, wait)
		if got := header.Get(name); got != want {
			t.Errorf("%s gave %q, want %q", wait, got, want)
		}
	}
}
