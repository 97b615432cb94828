package registry

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"sluice/internal/catalog"
	"sluice/internal/rawjson"
	"sluice/internal/upstream"
)

// maxRemoteBytes bounds what one listing can make the catalog store and a form ask.
const maxRemoteBytes = 16 << 10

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

// listing is a server as the query Mirror takes it.
type listing struct {
	Key         string          `json:"key"`
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Category    string          `json:"category"`
	Version     string          `json:"version"`
	Remote      *catalog.Remote `json:"remote"`
}

// withdrawal takes a server out of the mirror: at one version, or with none at any.
type withdrawal struct {
	Key     string `json:"key"`
	Version string `json:"version"`
}

// changes is what some records mean for the mirror.
type changes struct {
	listings    map[string]listing
	withdrawals []withdrawal
	// spared are the names of bad records, which are no reason to drop what the mirror has.
	spared           []string
	records, skipped int32
	newest           time.Time
}

func newChanges() *changes { return &changes{listings: map[string]listing{}} }

var validName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9.-]{0,99}/[A-Za-z0-9._-]{1,99}$`)

func (c *changes) add(raw json.RawMessage) {
	c.records++
	var r record
	unreadable := rawjson.Unmarshal(raw, &r) != nil
	server, meta := r.Server, r.Meta.Official
	if unreadable {
		server.Name = nameIn(raw)
	}
	server.Version = plain(server.Version, 255)
	if !validName.MatchString(server.Name) {
		c.skipped++
		return
	}
	if updated, err := time.Parse(time.RFC3339, meta.UpdatedAt); err == nil && updated.After(c.newest) {
		c.newest = updated
	}
	remote, faulty := chooseRemote(server.Remotes)
	switch active := meta.Status == "active"; {
	case unreadable, meta.IsLatest == nil, meta.Status == "", *meta.IsLatest && active && faulty:
		c.skipped, c.spared = c.skipped+1, append(c.spared, server.Name)
	case !*meta.IsLatest && active:
	case !*meta.IsLatest:
		c.withdrawals = append(c.withdrawals, withdrawal{server.Name, cmp.Or(server.Version, "none")})
		if c.listings[server.Name].Version == server.Version {
			delete(c.listings, server.Name)
		}
	case !active, remote == nil:
		c.withdrawals = append(c.withdrawals, withdrawal{Key: server.Name})
		delete(c.listings, server.Name)
	default:
		l := listing{
			Key: server.Name, Name: cmp.Or(plain(server.Title, 100), catalog.ShortName(server.Name)),
			Description: plain(server.Description, 300), Version: server.Version, Remote: remote,
		}
		l.Category = catalog.Categorize(l.Name, l.Description)
		c.listings[l.Key] = l
	}
}

// nameIn reads nothing but a record's name, and is empty if not even that can be read.
func nameIn(raw json.RawMessage) string {
	var r struct {
		Server struct {
			Name string `json:"name"`
		} `json:"server"`
	}
	_ = rawjson.Unmarshal(raw, &r)
	return r.Server.Name
}

// plain makes a publisher's text one line that Postgres can hold.
func plain(text string, limit int) string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "")
	return strings.TrimSpace(fmt.Sprintf("%.*s", limit, strings.Join(strings.Fields(text), " ")))
}

// chooseRemote takes the first on HTTPS, streamable HTTP before SSE. If there is none, faulty says whether one could not
// be read.
func chooseRemote(remotes []json.RawMessage) (best *catalog.Remote, faulty bool) {
	for _, raw := range remotes {
		var remote catalog.Remote
		err := rawjson.Unmarshal(raw, &remote)
		remote.URL = strings.TrimSpace(remote.URL)
		remote.Headers = slices.DeleteFunc(remote.Headers, func(h catalog.Header) bool { return upstream.Reserved(h.Name) })
		switch {
		case err != nil, len(raw) > maxRemoteBytes, bytes.Contains(raw, []byte(`\u0000`)):
			faulty = true
		case !strings.HasPrefix(remote.URL, "https://"), remote.Type != "streamable-http" && remote.Type != "sse":
		case !usable(&remote):
			faulty = true
		case best == nil || (best.Type == "sse" && remote.Type != "sse"):
			best = &remote
		}
	}
	return best, faulty && best == nil
}

var headerName = regexp.MustCompile(`^[\w.-]{1,100}$`)

func usable(remote *catalog.Remote) bool {
	u, err := url.Parse(catalog.Placeholder.ReplaceAllString(remote.URL, "1"))
	return err == nil && u.Hostname() != "" && u.User == nil && len(remote.URL) <= 2048 && len(remote.Headers) <= 20 &&
		!slices.ContainsFunc(remote.Headers, func(h catalog.Header) bool { return !headerName.MatchString(h.Name) })
}
