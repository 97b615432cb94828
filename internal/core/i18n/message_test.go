package i18n

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func init() {
	Register(fstest.MapFS{
		"text/en.yaml": {Data: []byte(`
test.deleted: The agent was deleted.
test.limit: The limit is {{.Limit}}.
test.refused: "{{.Host}} refused: {{.Cause}}"
test.until: "{{.Name}} has until {{.Until}}."
test.files: {one: One file., other: "{{.Count}} files."}`)},
		"text/de.yaml": {Data: []byte(`
test.deleted: Der Agent wurde gelöscht.
test.limit: Das Limit ist {{.Limit}}.
test.refused: "{{.Host}} lehnte ab: {{.Cause}}"
test.until: "{{.Name}} hat bis {{.Until}} Zeit."
test.files: {one: Eine Datei., other: "{{.Count}} Dateien."}`)},
	})
}

var (
	deleted  = New("test.deleted")
	deadline = time.Date(2030, 3, 2, 10, 5, 0, 0, time.FixedZone("CET", 3600))
)

func says(t *testing.T, m Message, inEnglish, inGerman string) {
	t.Helper()
	if got := m.String(); got != inEnglish {
		t.Errorf("in English: got %q, want %q", got, inEnglish)
	}
	if got := Match("de").Render(m); got != inGerman {
		t.Errorf("in German: got %q, want %q", got, inGerman)
	}
}

func scanned(t *testing.T, column string) (m Message) {
	t.Helper()
	if err := m.Scan(column); err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAMessageSaysTheSameBeforeAndAfterItIsStored(t *testing.T) {
	for _, c := range []struct {
		message         Message
		english, german string
	}{
		{Message{}, "", ""},
		{deleted, "The agent was deleted.", "Der Agent wurde gelöscht."},
		{Verbatim("The agent was deleted."), "The agent was deleted.", "The agent was deleted."},
		{New("test.limit", "Limit", 12345), "The limit is 12345.", "Das Limit ist 12345."},
		{New("test.files", "Count", 1), "One file.", "Eine Datei."},
		{New("test.files", "Count", 2), "2 files.", "2 Dateien."},
		{New("test.refused", "Host", "", "Cause", deleted), " refused: The agent was deleted.", " lehnte ab: Der Agent wurde gelöscht."},
		{New("test.refused", "Host", "{{.Cause}} %s", "Cause", "test.deleted"), "{{.Cause}} %s refused: test.deleted", "{{.Cause}} %s lehnte ab: test.deleted"},
		{Join(Verbatim(`{"key":"x"}`), Message{}, deleted), `{"key":"x"} The agent was deleted.`, `{"key":"x"} Der Agent wurde gelöscht.`},
		{New("test.until", "Name", "Ann", "Until", Moment(deadline)), "Ann has until 2 March 2030, 09:05 UTC.", "Ann hat bis 02.03.2030, 09:05 UTC Zeit."},
	} {
		says(t, c.message, c.english, c.german)
		stored := scanned(t, string(c.message.Encode()))
		says(t, stored, c.english, c.german)
		if stored.IsZero() != (c.english == "") {
			t.Errorf("%q: IsZero is %t", c.english, stored.IsZero())
		}
	}
}

func TestAStoredMessageThatThisReleaseCannotTranslateShowsItsEnglish(t *testing.T) {
	for _, column := range []string{
		`{"text":"Old words."}`,
		`{"text":"Old words.","key":"test.dropped"}`,
		`{"text":"Old words.","key":"test.limit","args":{"Renamed":"7"}}`,
		`{"text":"Old words.","parts":[{"key":"test.deleted"},{"key":"test.dropped"}]}`,
		`{"text":"Old words.","key":"test.refused","args":{"Host":"a","Cause":{"key":"test.dropped"}}}`,
	} {
		old := scanned(t, column)
		says(t, old, "Old words.", "Old words.")
		says(t, Join(deleted, old), "The agent was deleted. Old words.", "Der Agent wurde gelöscht. Old words.")
		if again := scanned(t, string(Join(deleted, old).Encode())); again.String() != "The agent was deleted. Old words." {
			t.Errorf("%s, stored inside another message, became %q", column, again)
		}
	}
}

func TestRepliesGetEnglishAndStoredDocumentsKeepTheKeys(t *testing.T) {
	type document struct {
		Why   Message   `json:"why"`
		Error Message   `json:"error,omitzero"`
		Notes []Message `json:"notes"`
	}
	written := document{Why: deleted, Notes: []Message{New("test.limit", "Limit", 7)}}
	reply, err := json.Marshal(written)
	if want := `{"why":"The agent was deleted.","notes":["The limit is 7."]}`; err != nil || string(reply) != want {
		t.Errorf("got %s and %v, want %s", reply, err, want)
	}
	stored, err := MarshalStored(written)
	if err != nil {
		t.Fatal(err)
	}
	for encoded, german := range map[string]string{string(reply): "The limit is 7.", string(stored): "Das Limit ist 7."} {
		var read document
		if err := json.Unmarshal([]byte(encoded), &read); err != nil {
			t.Fatal(err)
		}
		says(t, read.Notes[0], "The limit is 7.", german)
	}
}

func TestNoArgumentKeepsWhatAnEditTookOut(t *testing.T) {
	const secret = "hunter2"
	scrub := strings.NewReplacer(secret, "[secret]", "refused: "+secret, "[gone]").Replace
	cut := func(text string) string { return fmt.Sprintf("%.35s", text) }
	nested := New("test.limit", "Limit", New("test.limit", "Limit", errors.New(secret)))
	for _, c := range []struct {
		message         Message
		edit            func(string) string
		english, german string
	}{
		{nested, scrub, "The limit is The limit is [secret]..", "Das Limit ist Das Limit ist [secret].."},
		{scanned(t, string(nested.Encode())), scrub, "The limit is The limit is [secret]..", "Das Limit ist Das Limit ist [secret].."},
		{Verbatim(secret), scrub, "[secret]", "[secret]"},
		// What is taken out spans the text and an argument.
		{New("test.refused", "Host", "a", "Cause", secret), scrub, "a [gone]", "a [gone]"},
		{Join(deleted, New("test.limit", "Limit", secret)), cut, "The agent was deleted. The limit is", "Der Agent wurde gelöscht. The limit is"},
		// Its English does not show the argument, so no edit can see it.
		{New("test.dropped", "Token", secret), scrub, "test.dropped", "test.dropped"},
	} {
		edited := c.message.Edit(c.edit)
		says(t, edited, c.english, c.german)
		if stored := edited.Encode(); strings.Contains(string(stored), secret) {
			t.Errorf("the secret is stored in %s", stored)
		}
	}
}

func TestAnErrorKeepsItsMessageUnlessAWrapperAddsToIt(t *testing.T) {
	cause := NewError(deleted)
	says(t, FromError(errors.Join(cause)), "The agent was deleted.", "Der Agent wurde gelöscht.")
	says(t, FromError(fmt.Errorf("run: %w", cause)), "run: The agent was deleted.", "run: The agent was deleted.")
	wrapped := Wrap(io.EOF, deleted)
	says(t, FromError(wrapped), "EOF The agent was deleted.", "EOF Der Agent wurde gelöscht.")
	if !errors.Is(wrapped, io.EOF) {
		t.Error("the cause is lost")
	}
}

func TestOnlyAMomentCountsAsATime(t *testing.T) {
	const lookalike = "1 May 2020, 00:00 UTC"
	message := scanned(t, string(Join(New("test.until", "Name", lookalike, "Until", Moment(deadline)), deleted).Encode()))
	if at, found := message.LastMoment(); !found || !at.Equal(deadline) {
		t.Errorf("got %v and %t, want %v", at, found, deadline)
	}
	if at, found := Verbatim(lookalike).LastMoment(); found {
		t.Errorf("text passed for the time %v", at)
	}
}

func BenchmarkEnglish(b *testing.B) {
	for b.Loop() {
		_ = New("test.refused", "Host", "example.com", "Cause", "no").String()
	}
}

func TestAnyOtherLanguageGetsEnglish(t *testing.T) {
	for _, language := range []string{"", "en", "fr", "not a language"} {
		if got := Match(language).Render(deleted); got != "The agent was deleted." {
			t.Errorf("%q: got %q", language, got)
		}
	}
}

// An MCP client, for example, chooses its own name.
func TestANameCannotPassForSluicesOwnWords(t *testing.T) {
	for _, name := range []string{"The agent was deleted.", "test.deleted", "{{.Until}}"} {
		says(t, New("test.limit", "Limit", name), "The limit is "+name+".", "Das Limit ist "+name+".")
	}
}
