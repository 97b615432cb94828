package servers

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestHeadersAreReadALineEach(t *testing.T) {
	for typed, want := range map[string]map[string]string{
		" \r\n":                             nil,
		"X-Key: a:b\r\n\r\nX-Region:eu\r\n": {"X-Key": "a:b", "X-Region": "eu"},
		"X-Tag: a\nX-Tag: b":                {"X-Tag": "a, b"},
		"a-bare-secret":                     {"": ""},
	} {
		if diff := cmp.Diff(want, parseHeaders(typed)); diff != "" {
			t.Errorf("%q: %s", typed, diff)
		}
	}
}
