package assets

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func get(url string) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	Serve(reply, httptest.NewRequest(http.MethodGet, url, nil))
	return reply
}

func TestEveryFileIsServedWithItsTypeAndKeptForGood(t *testing.T) {
	err := fs.WalkDir(static, "static", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		reply := get(URL(strings.TrimPrefix(name, "static/")))
		header := reply.Header()
		if reply.Code != http.StatusOK || header.Get("Content-Type") == "" || !strings.Contains(header.Get("Cache-Control"), "immutable") {
			t.Errorf("%s: status %d with %v", name, reply.Code, header)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyThisBuildsFilesAreServed(t *testing.T) {
	for _, url := range []string{Prefix + "0000000000000000/console.js", Prefix + "console.js", URL(""), URL("geist"), URL("../assets.go")} {
		if reply := get(url); reply.Code != http.StatusNotFound {
			t.Errorf("%s: status %d, want 404", url, reply.Code)
		}
	}
}
