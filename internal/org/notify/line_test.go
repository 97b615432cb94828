package notify

import (
	"strings"
	"testing"

	"sluice/internal/core/i18n"
)

func TestATitlesArgumentsAreCleanedAndCutLikeItsEnglish(t *testing.T) {
	title := func(organization string) i18n.Message {
		return singleLine(i18n.New("notify.invitation_title", "Organization", organization), maxTitle)
	}
	if got, want := i18n.Match("de").Render(title("A\r\nBcc:\u202eB")), "Treten Sie A  Bcc: B in Sluice bei"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	long := title(strings.Repeat("a", maxTitle) + "-beyond")
	if len(long.String()) != maxTitle || strings.Contains(string(long.Encode()), "beyond") {
		t.Errorf("a long title is stored as %s", long.Encode())
	}
}
