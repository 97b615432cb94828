package mcpjson

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"sluice/internal/core/secreturl"
	"sluice/internal/servers/connection"
)

const (
	maxEntries = 500
	// maxURL is the longest that a connection can have.
	maxURL = 2048
	// atOnce keeps a few servers that do not answer from adding up their timeouts.
	atOnce = 8
)

// Connections are an organization's, as the one who imports may see and add to them.
type Connections interface {
	List(context.Context) ([]connection.Connection, error)
	FindByURL(context.Context, connection.URLSearch) (connection.URLMatches, error)
	Create(context.Context, connection.NewConnection) (connection.Connection, error)
}

// Connect makes a connection of each remote server in a file that has none yet. One that fails stops no other.
func Connect(ctx context.Context, to Connections, file string, values Values, dryRun bool) (ImportReport, error) {
	entries, err := parse(file, values)
	if err != nil {
		return ImportReport{}, err
	} else if len(entries) > maxEntries {
		return ImportReport{}, unreadable("The file lists more than the limit of %d servers.", maxEntries)
	}
	existing, err := to.List(ctx)
	if err != nil {
		return ImportReport{}, err
	}
	if err := recognize(ctx, to, entries, existing); err != nil {
		return ImportReport{}, err
	}
	report := ImportReport{Servers: plan(entries, existing)}
	if slices.ContainsFunc(entries, func(e entry) bool { return e.stdio }) {
		report.Bridge, report.BridgeCommand = bridge, bridgeCommand
	}
	var work errgroup.Group
	work.SetLimit(atOnce)
	for i, e := range entries {
		if server := &report.Servers[i]; server.Outcome == Planned && !dryRun {
			work.Go(func() error {
				server.settle(to.Create(ctx, e.connection(server.Name)))
				return ctx.Err()
			})
		}
	}
	return report, work.Wait()
}

// recognize gives each connection whose URL is masked the whole URL of an entry, if Sluice says that it is at that one.
func recognize(ctx context.Context, to Connections, entries []entry, existing []connection.Connection) error {
	for _, e := range entries {
		masked := entry{url: secreturl.Mask(e.url)}
		if masked.url == e.url || len(e.url) > maxURL || !slices.ContainsFunc(existing, masked.isAt) {
			continue
		}
		found, err := to.FindByURL(ctx, connection.URLSearch{URL: e.url})
		if err != nil {
			return err
		}
		for i, c := range existing {
			if slices.Contains(found.ConnectionIDs, c.ID) {
				existing[i].URL = e.url
			}
		}
	}
	return nil
}

// plan decides what becomes of each entry.
func plan(entries []entry, existing []connection.Connection) []ImportedServer {
	servers := make([]ImportedServer, len(entries))
	for i, e := range entries {
		twin := slices.IndexFunc(entries[:i], func(earlier entry) bool { return len(earlier.obstacles) == 0 && earlier.sameAccount(e) })
		switch servers[i] = (ImportedServer{Entry: e.name, Outcome: Skipped}); {
		case len(e.obstacles) > 0:
			servers[i].Notes = e.obstacles
		case twin >= 0:
			servers[i].Notes = []string{fmt.Sprintf("It repeats the entry %.100s.", entries[twin].name)}
		default:
			servers[i].Outcome, servers[i].Notes, servers[i].Host = Planned, e.notes, secreturl.Host(e.url)
		}
	}

	// Secrets cannot be compared, and there may be several accounts at one URL. So a connection stands for one entry with
	// its URL: the one that it was named after, or else one that has no credential to lose.
	taken, unclaimed := map[string]bool{}, slices.Clone(existing)
	for _, fits := range []func(entry, string) bool{
		func(e entry, name string) bool { return name == prefixOf(e.name) },
		func(e entry, name string) bool { return name == fit(prefixOf(e.name), number.FindString(name)) },
		func(e entry, _ string) bool { return !e.hasCredential() },
	} {
		for i, e := range entries {
			at := slices.IndexFunc(unclaimed, func(c connection.Connection) bool { return e.isAt(c) && fits(e, c.Name) })
			if s := &servers[i]; s.Outcome == Planned && at >= 0 {
				s.Outcome, s.Name, s.ConnectionID, s.Notes = Exists, unclaimed[at].Name, new(unclaimed[at].ID), nil
				if unclaimed = slices.Delete(unclaimed, at, at+1); e.hasCredential() {
					s.Notes = []string{"The file's token and headers were not stored, and cannot be compared with the connection's. If they are new, edit the connection. If they are another account's, rename the entry."}
				}
			}
		}
	}

	for _, c := range existing {
		taken[c.Name] = true
	}
	for i, e := range entries {
		if s := &servers[i]; s.Outcome == Planned {
			if s.Name = freeName(prefixOf(e.name), taken); s.Name != prefixOf(e.name) {
				s.Notes = append(s.Notes, "Another connection is named "+prefixOf(e.name)+".")
			}
			if at := slices.IndexFunc(unclaimed, e.isAt); at >= 0 {
				s.Notes = append(s.Notes, "The connection "+unclaimed[at].Name+" has the same URL. If it is the same account, delete one of the two.")
			}
			if taken[s.Name] = true; e.disabled {
				s.Notes = append(s.Notes, "It is switched off, as in the file.")
			}
		}
	}
	return servers
}

func (e entry) isAt(c connection.Connection) bool {
	return strings.TrimRight(c.URL, "/") == strings.TrimRight(e.url, "/")
}

func (e entry) hasCredential() bool { return e.token != "" || len(e.headers) > 0 }

func (e entry) connection(name string) connection.NewConnection {
	details := connection.Details{Name: name, URL: e.url, Headers: e.headers, IsEnabled: new(!e.disabled)}
	if prefixOf(e.name) != e.name {
		details.Label = fmt.Sprintf("%.100s", e.name)
	}
	return connection.NewConnection{Details: details, AuthToken: e.token}
}

func (s *ImportedServer) settle(made connection.Connection, err error) {
	if err != nil {
		s.Outcome, s.Name, s.Notes = Failed, "", []string{err.Error()}
		return
	}
	s.Outcome, s.ConnectionID = Connected, &made.ID
	switch {
	case made.LastStatus == nil || made.LastError == nil:
	case *made.LastStatus == connection.StatusNeedsAuthorization && made.AuthType == connection.AuthNone:
		s.Notes = append(s.Notes, "It needs a sign-in. Open the connection in the console, and press Authorize.")
	default:
		s.Notes = append(s.Notes, "Its check failed: "+*made.LastError)
	}
}
