package mirror

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
)

// wiki is a well-formed record. Each test changes it in one way.
const wiki = `{"server":{"name":"com.example/wiki","description":"Café","version":"1.0.0",` +
	`"remotes":[{"type":"streamable-http","url":"https://wiki.invalid/mcp","headers":[{"name":"X-Key","isSecret":true}]}]},` +
	`"_meta":{"io.modelcontextprotocol.registry/official":{"status":"active","isLatest":true,"updatedAt":"2025-01-02T00:00:00Z"}}}`

var notes = strings.ReplaceAll(wiki, "wiki", "notes")

// edited is wiki with some replacements, each given as the old text and the new.
func edited(t *testing.T, replacements ...string) string {
	t.Helper()
	record := strings.NewReplacer(replacements...).Replace(wiki)
	if record == wiki {
		t.Fatalf("%q changes nothing", replacements)
	}
	return record
}

func reply(records ...string) string { return `{"servers":[` + strings.Join(records, ",") + `]}` }

func read(t *testing.T, file string) *changes {
	t.Helper()
	found, _, err := readFile(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestARecordMeansTheSameHoweverItIsSpelled(t *testing.T) {
	want := read(t, reply(wiki)).outcome().listings
	if len(want) != 1 || !want[0].Remote.Headers[0].IsSecret {
		t.Fatalf("the well-formed record gives %+v", want)
	}
	for usual, spellings := range map[string][]string{
		`"active"`:           {`"Active"`, `"ACTIVE"`, `" active "`},
		`"streamable-http"`:  {`"Streamable-HTTP"`, `"streamable_http"`, `"streamable-http "`},
		`"https://`:          {`"HTTPS://`, `" https://`},
		`"com.example/wiki"`: {`" com.example/wiki "`},
		`"remotes"`:          {`"Remotes"`},
		`"url"`:              {`"URL"`},
		`"isLatest"`:         {`"is_latest"`},
		`"isSecret"`:         {`"is_secret"`},
	} {
		for _, spelling := range spellings {
			equal(t, spelling, read(t, reply(edited(t, usual, spelling))).outcome().listings, want)
		}
	}

	inUTF16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(reply(wiki))
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "UTF-16", read(t, inUTF16).outcome().listings, want)
	equal(t, "a byte order mark", read(t, "\uFEFF"+reply(wiki)).outcome().listings, want)
}

func TestABadRecordIsNamedWithItsReasonAndTakesNothingFromTheMirror(t *testing.T) {
	const badRemote = "Its remote cannot be used. "
	for _, c := range []struct{ usual, odd, reason string }{
		{`"active"`, `"live"`, `Its status is "live", and must be active, deprecated or deleted.`},
		{`"active"`, `"\u001b[2J"`, `Its status is "\u{001B}[2J", and must be active, deprecated or deleted.`},
		{`"status":"active",`, ``, "It has no status in its _meta."},
		{`"status":"active"`, `"status":"deleted","status":"active"`, `It has the key "status" twice.`},
		{`"isLatest":true,`, ``, "It has no isLatest in its _meta."},
		{`"isLatest":true`, `"isLatest":"true"`, `The value of "isLatest" has the wrong type.`},
		{`"1.0.0"`, `1.0`, `The value of "version" has the wrong type.`},
		{"Café", "Caf\xe9", "It is not text in UTF-8."},
		{`"streamable-http"`, `"http"`, badRemote + `Its type is "http", and must be streamable-http or sse.`},
		{`https://`, ``, badRemote + "Its URL does not begin with https://."},
		{`"url"`, `"address"`, badRemote + "Its URL does not begin with https://."},
		{`https://wiki.invalid`, `https://`, badRemote + "Its URL is malformed."},
		{`https://`, `https://ada:secret@`, badRemote + "Its URL holds a user name or a password."},
		{`"X-Key"`, `"X Key"`, badRemote + "The name of one of its headers is malformed."},
	} {
		found := read(t, reply(notes, edited(t, c.usual, c.odd)))
		equal(t, "the skips for "+c.odd, found.skips, []Skip{{Record: 2, Name: "com.example/wiki", Reason: i18n.Verbatim(c.reason)}})
		equal(t, "the names spared for "+c.odd, found.skippedNames, []string{"com.example/wiki"})
		equal(t, "the withdrawals for "+c.odd, found.outcome().withdrawals, nil)
	}
}

func TestARecordWithoutAUsableNameIsNamedByItsPosition(t *testing.T) {
	found := read(t, reply(`7`, notes, edited(t, "com.example/wiki", "wiki"), `{"name":"com.example/flat"}`))
	equal(t, "the skips", found.skips, []Skip{
		{Record: 1, Reason: i18n.Verbatim("It is not a JSON object.")},
		{Record: 3, Name: "wiki", Reason: i18n.Verbatim("Its name is not of the form com.example/wiki.")},
		{Record: 4, Reason: i18n.Verbatim("It has no server.name.")},
	})
}

func TestEveryRecordIsCountedOnce(t *testing.T) {
	found := read(t, reply(
		notes, notes,
		edited(t, `"isLatest":true`, `"isLatest":false`),
		edited(t, "wiki", "gone", `"active"`, `"Deprecated"`),
		edited(t, "wiki", "plain", "https:", "http:"),
		edited(t, "wiki", "local", `"remotes"`, `"packages"`),
		`null`,
	))
	o := found.outcome()
	equal(t, "kept", len(o.listings), 1)
	equal(t, "superseded, withdrawn, without a remote, skipped, and in all",
		[]int32{found.superseded, o.withdrawn, o.withoutRemote, found.skipped, found.records}, []int32{2, 1, 2, 1, 7})
}

func TestOfTwoLatestRecordsTheOneUpdatedLastCounts(t *testing.T) {
	older := edited(t, "1.0.0", "0.9.0", "2025-01-02", "2025-01-01")
	for _, file := range []string{reply(older, wiki), reply(wiki) + reply(older)} {
		equal(t, "the version", read(t, file).outcome().listings[0].Version, "1.0.0")
	}
	undated := edited(t, "1.0.0", "2.0.0", `"updatedAt"`, `"other"`)
	equal(t, "the version of a later record without a date", read(t, reply(wiki, undated)).outcome().listings[0].Version, "2.0.0")
}

func TestAFurtherPageIsNoticedHoweverItsKeyIsSpelled(t *testing.T) {
	for _, metadata := range []string{`"metadata":{"nextCursor":"2"}`, `"metadata":{"next_cursor":"2"}`, `"Metadata":{"NextCursor":"2"}`} {
		_, whole, err := readFile(strings.NewReader(`{"servers":[` + wiki + `],` + metadata + `}`))
		if err != nil || whole {
			t.Errorf("%s: taken for the whole registry: %t, with the error %v", metadata, whole, err)
		}
	}
}

func TestAFileOfNothingButBadRecordsIsRefusedWithAReason(t *testing.T) {
	_, _, err := readFile(strings.NewReader(reply(edited(t, `"active"`, `"live"`))))
	if !strings.Contains(fmt.Sprint(err), `Record 1: Its status is "live"`) {
		t.Errorf("got %v", err)
	}
}

func TestSkipsAreNumberedAcrossPagesAndOnlyTheFirstAreListed(t *testing.T) {
	page := read(t, reply(append([]string{wiki}, slices.Repeat([]string{"7"}, 60)...)...))
	var sync db.RegistrySync
	for range 2 {
		if err := page.appendSkips(&sync); err != nil {
			t.Fatal(err)
		}
		sync.Records += page.records
	}
	var skips []Skip
	if err := rawjson.Unmarshal(sync.Skips, &skips); err != nil {
		t.Fatal(err)
	}
	equal(t, "the number listed", len(skips), maxSkips)
	equal(t, "the positions around the page break", []int32{skips[59].Record, skips[60].Record}, []int32{61, 63})
}
