package mirror

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/core/rawjson"
	"sluice/internal/core/safetext"
	"sluice/internal/servers/catalog"
)

// record is an item of the registry's list.
type record struct {
	Server struct {
		Name        string            `json:"name"`
		Title       string            `json:"title,omitzero"`
		Description string            `json:"description"`
		Version     string            `json:"version"`
		Remotes     []json.RawMessage `json:"remotes"`
	} `json:"server"`
	Meta struct {
		Official struct {
			Status    string `json:"status"`
			IsLatest  *bool  `json:"isLatest"`
			UpdatedAt string `json:"updatedAt,omitzero"`
		} `json:"io.modelcontextprotocol.registry/official"`
	} `json:"_meta"`
}

// release is what a well-formed record says about one version of a server.
type release struct {
	name, version string
	latest        bool
	// withdrawn means deleted or deprecated.
	withdrawn bool
	// updatedAt is zero if the record does not say.
	updatedAt time.Time
	// listing is nil unless the release is the latest, is active and has a remote that Sluice can use.
	listing *listing
}

// listing is a server as the query Mirror takes it.
type listing struct {
	Key         string          `json:"key"`
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Category    string          `json:"category"`
	Version     string          `json:"version"`
	Remote      *catalog.Remote `json:"remote"`
}

// flaw is why a record cannot be read, as a sentence for the operator.
type flaw string

func flawf(format string, args ...any) flaw { return flaw(fmt.Sprintf(format, args...)) }

var validName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9.-]{0,99}/[A-Za-z0-9._-]{1,99}$`)

// readRecord returns an empty flaw if the record is well formed.
func readRecord(raw json.RawMessage) (release, flaw) {
	var r record
	if problem := decode(raw, &r); problem != "" {
		return release{}, problem
	}
	server, meta := r.Server, r.Meta.Official
	found := release{name: strings.TrimSpace(server.Name), version: plain(server.Version, 255)}
	if found.name == "" {
		return found, "It has no server.name."
	}
	if !validName.MatchString(found.name) {
		return found, "Its name is not of the form com.example/wiki."
	}
	found.updatedAt, _ = time.Parse(time.RFC3339, meta.UpdatedAt) // Without it, the next sync only asks for more.

	switch normalize(meta.Status) {
	case "active":
	case "deleted", "deprecated":
		found.withdrawn = true
	case "":
		return found, "It has no status in its _meta."
	default:
		return found, flawf("Its status is %s, and must be active, deprecated or deleted.", quote(meta.Status))
	}
	if meta.IsLatest == nil {
		return found, "It has no isLatest in its _meta."
	}
	found.latest = *meta.IsLatest
	if !found.latest || found.withdrawn {
		return found, ""
	}

	remote, problem := chooseRemote(server.Remotes)
	if remote == nil {
		return found, problem
	}
	title := cmp.Or(plain(server.Title, 100), catalog.ShortName(found.name))
	description := plain(server.Description, 300)
	found.listing = &listing{
		Key: found.name, Name: title, Description: description, Category: catalog.Categorize(title, description),
		Version: found.version, Remote: remote,
	}
	return found, ""
}

// anySpelling matches keys whatever their case, hyphens and underscores, so that is_latest is isLatest and next_cursor
// is nextCursor. A key that went unread could prune the mirror. Half a surrogate pair becomes U+FFFD.
var anySpelling = jsonv2.JoinOptions(jsonv2.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true))

// decode reads a record or a part of a record, and refuses what it could only guess at.
func decode(raw []byte, into any) flaw {
	if !utf8.Valid(raw) {
		return "It is not text in UTF-8."
	}
	if !rawjson.IsObject(raw) {
		return "It is not a JSON object."
	}
	err := jsonv2.Unmarshal(raw, into, anySpelling)
	if err == nil {
		return ""
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && errors.Is(err, jsontext.ErrDuplicateName) {
		return flawf("It has the key %s twice.", quote(syntax.JSONPointer.LastToken()))
	}
	if semantic, ok := errors.AsType[*jsonv2.SemanticError](err); ok {
		return flawf("The value of %s has the wrong type.", quote(semantic.JSONPointer.LastToken()))
	}
	return "It is not well-formed JSON."
}

// nameIn reads nothing but a record's name, and is empty if not even that can be read.
func nameIn(raw json.RawMessage) string {
	var r struct {
		Server struct {
			Name string `json:"name"`
		} `json:"server"`
	}
	_ = jsonv2.Unmarshal(raw, &r, anySpelling, jsontext.AllowDuplicateNames(true))
	return strings.TrimSpace(r.Server.Name)
}

// normalize gives a keyword the registry's own spelling.
func normalize(keyword string) string { return strings.ToLower(strings.TrimSpace(keyword)) }

// quote makes a publisher's value safe to print in a reason.
func quote(value string) string { return `"` + safetext.Line(plain(value, 60)) + `"` }

// plain makes a publisher's text one line that Postgres can hold.
func plain(text string, limit int) string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "")
	return strings.TrimSpace(fmt.Sprintf("%.*s", limit, strings.Join(strings.Fields(text), " ")))
}
