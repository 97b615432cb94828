package model

import (
	"strings"
	"testing"

	"sluice/internal/client/llm"
	"sluice/internal/core/i18n"
)

func TestAModelsSecretsAreScrubbedFromTheArgumentsOfItsError(t *testing.T) {
	const key, pathKey = "sk-0123456789abcdef", "tok9f8e7d6c5b4a39281706"
	failure := &llm.Error{Reason: i18n.New("llm.key_refused", "Status", "HTTP 401, "+key+", "+pathKey)}

	message := i18n.FromError(redact(failure, llm.Model{BaseURL: "https://example.com/" + pathKey + "/v1", APIKey: key}))

	polish := i18n.Match("pl").Render(message)
	if polish == message.String() {
		t.Errorf("scrubbing left the message in English: %s", polish)
	}
	for _, form := range []string{message.String(), polish, string(message.Encode())} {
		if strings.Contains(form, key) || strings.Contains(form, pathKey) || !strings.Contains(form, "HTTP 401, [secret], [secret]") {
			t.Errorf("not scrubbed: %s", form)
		}
	}
}
