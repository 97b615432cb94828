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

	"sluice/internal/core/i18n"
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

// listing is a server in the JSON form that the Mirror query takes.
type listing struct {
	Key         string          `json:"key"`
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Category    string          `json:"category"`
	Version     string          `json:"version"`
	Remote      *catalog.Remote `json:"remote"`
}

var validName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9.-]{0,99}/[A-Za-z0-9._-]{1,99}$`)

// readRecord returns the release that a record describes. The message says what is wrong with the record, and is zero
// if the record is well formed.
func readRecord(raw json.RawMessage) (release, i18n.Message) {
	var r record
	if problem := decode(raw, &r); !problem.IsZero() {
		return release{}, problem
	}
	server := r.Server
	meta := r.Meta.Official
	found := release{name: strings.TrimSpace(server.Name), version: cleanLine(server.Version, 255)}
	if found.name == "" {
		return found, i18n.New("mirror.no_name")
	}
	if !validName.MatchString(found.name) {
		return found, i18n.New("mirror.name_malformed")
	}
	// A missing or malformed date does no harm: the next sync only asks for more.
	found.updatedAt, _ = time.Parse(time.RFC3339, meta.UpdatedAt)

	switch normalize(meta.Status) {
	case "active":
	case "deleted", "deprecated":
		found.withdrawn = true
	case "":
		return found, i18n.New("mirror.no_status")
	default:
		return found, i18n.New("mirror.unknown_status", "Value", quote(meta.Status))
	}
	if meta.IsLatest == nil {
		return found, i18n.New("mirror.no_is_latest")
	}
	found.latest = *meta.IsLatest
	if !found.latest || found.withdrawn {
		return found, i18n.Message{}
	}

	remote, problem := chooseRemote(server.Remotes)
	if remote == nil {
		return found, problem
	}
	title := cmp.Or(cleanLine(server.Title, 100), catalog.ShortName(found.name))
	description := cleanLine(server.Description, 300)
	found.listing = &listing{
		Key:         found.name,
		Name:        title,
		Description: description,
		Category:    catalog.Categorize(title, description),
		Version:     found.version,
		Remote:      remote,
	}
	return found, i18n.Message{}
}

// anySpelling matches keys whatever their case, hyphens and underscores, so that is_latest is isLatest and next_cursor
// is nextCursor. A key that went unread could prune the mirror. Half a surrogate pair becomes U+FFFD.
var anySpelling = jsonv2.JoinOptions(jsonv2.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true))

// decode reads a record or a part of a record, and refuses what it could only guess at.
func decode(raw []byte, into any) i18n.Message {
	if !utf8.Valid(raw) {
		return i18n.New("mirror.not_utf8")
	}
	if !rawjson.IsObject(raw) {
		return i18n.New("mirror.not_an_object")
	}
	err := jsonv2.Unmarshal(raw, into, anySpelling)
	if err == nil {
		return i18n.Message{}
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && errors.Is(err, jsontext.ErrDuplicateName) {
		return i18n.New("mirror.key_twice", "Key", quote(syntax.JSONPointer.LastToken()))
	}
	if semantic, ok := errors.AsType[*jsonv2.SemanticError](err); ok {
		return i18n.New("mirror.wrong_type", "Key", quote(semantic.JSONPointer.LastToken()))
	}
	return i18n.New("mirror.json_malformed")
}

// nameIn returns the name in a bad record, or an empty string if not even the name can be read.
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
func quote(value string) string { return `"` + safetext.Line(cleanLine(value, 60)) + `"` }

// cleanLine makes a publisher's text one line of at most limit characters, which Postgres can store.
func cleanLine(text string, limit int) string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "")
	return strings.TrimSpace(fmt.Sprintf("%.*s", limit, strings.Join(strings.Fields(text), " ")))
}
