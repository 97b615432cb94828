package agent

import (
	"strings"
	"testing"
)

func TestASlugIsPlainWhateverTheName(t *testing.T) {
	for name, want := range map[string]string{
		"Support":                          "support",
		"(Café / Büro!)":                   "cafe-buro",
		"客服":                               "agent",
		strings.Repeat("a", 39) + " b c d": strings.Repeat("a", 39),
	} {
		if got := slugOf(name); got != want {
			t.Errorf("slugOf(%q) = %q, want %q", name, got, want)
		}
	}
}
