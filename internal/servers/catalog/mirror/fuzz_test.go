package mirror

import (
	"strings"
	"testing"
	"unicode/utf8"

	"sluice/internal/core/rawjson"
)

func holdsNUL(encoded []byte) bool {
	return strings.Contains(strings.ReplaceAll(string(encoded), `\\`, ""), `\u0000`)
}

func FuzzWhatIsMirroredCanBeStoredAndIsOnHTTPS(f *testing.F) {
	for _, server := range []string{
		`"title":"A\u0000\n b","description":"\ud800","remotes":[{"type":"sse","url":" https://{host}/sse","headers":[{"name":"X-Key"}]}]`,
		`"remotes":[{"type":"streamable-http","url":"http://a.example"},{"type":"sse","url":"https://u:p@a.example"},7]`, `"remotes":7`,
	} {
		f.Add(`{"servers":[{"server":{"name":"a.b/c",` + server + `},"_meta":{"io.modelcontextprotocol.registry/official":{"status":"active","isLatest":true}}}],"metadata":{}}`)
	}
	f.Fuzz(func(t *testing.T, file string) {
		found, _, err := readFile(strings.NewReader(file))
		if err != nil {
			return
		}
		if skips, err := rawjson.Marshal(found.skips); err != nil || rawjson.Check(skips) != nil || holdsNUL(skips) {
			t.Fatalf("%s cannot be stored: %v", skips, err)
		}
		for _, l := range found.outcome().listings {
			// Postgres takes the listings as jsonb, and one NUL or half a surrogate pair would fail their whole page.
			encoded, err := rawjson.Marshal(l)
			if err != nil || rawjson.Check(encoded) != nil || holdsNUL(encoded) {
				t.Fatalf("%s cannot be stored: %v", encoded, err)
			}
			if !strings.HasPrefix(l.Remote.URL, "https://") || l.Name == "" || utf8.RuneCountInString(l.Description) > 300 {
				t.Fatalf("%s was mirrored", encoded)
			}
		}
	})
}
