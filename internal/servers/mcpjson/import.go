package mcpjson

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"sluice/internal/core/fault"
	"sluice/internal/core/secreturl"
	"sluice/internal/servers/connection"
)

const (
	maxEntries = 500
	// maxURLLength is the length of the longest URL that a connection can have.
	maxURLLength = 2048
	// maxConcurrentCreates lets several servers be checked at once, so that their timeouts do not add up.
	maxConcurrentCreates = 8
)

// Connections gives access to an organization's connections, with the permissions of the person who imports.
type Connections interface {
	List(context.Context) ([]connection.Connection, error)
	FindByURL(context.Context, connection.URLSearch) (connection.URLMatches, error)
	Create(context.Context, connection.NewConnection) (connection.Connection, error)
}

// Connect creates a connection for each remote server in a file that has none yet. A failure of one server does not stop
// the others.
func Connect(ctx context.Context, connections Connections, file string, values Values, dryRun bool) (ImportReport, error) {
	entries, err := parse(file, values)
	if err != nil {
		return ImportReport{}, err
	}
	if len(entries) > maxEntries {
		return ImportReport{}, fault.Invalid("file", "mcpjson.too_many_servers", "Limit", maxEntries)
	}
	existing, err := connections.List(ctx)
	if err != nil {
		return ImportReport{}, err
	}
	if err := unmaskURLs(ctx, connections, entries, existing); err != nil {
		return ImportReport{}, err
	}
	report := ImportReport{Servers: plan(entries, existing)}
	if slices.ContainsFunc(entries, func(e entry) bool { return e.stdio }) {
		report.Bridge = bridge
		report.BridgeCommand = bridgeCommand
	}
	if dryRun {
		return report, nil
	}

	var group errgroup.Group
	group.SetLimit(maxConcurrentCreates)
	for i, e := range entries {
		server := &report.Servers[i]
		if server.Outcome != Planned {
			continue
		}
		group.Go(func() error {
			server.recordResult(connections.Create(ctx, e.newConnection(server.Name)))
			return ctx.Err()
		})
	}
	return report, group.Wait()
}

// unmaskURLs prepares the existing connections for comparison with the entries. Where an entry's URL could be behind a
// masked URL, it asks Sluice which connections have that URL, and fills it in for them.
func unmaskURLs(ctx context.Context, connections Connections, entries []entry, existing []connection.Connection) error {
	for _, e := range entries {
		masked := entry{url: secreturl.Mask(e.url)}
		hasSecret := masked.url != e.url
		mayMatch := hasSecret && len(e.url) <= maxURLLength && slices.ContainsFunc(existing, masked.hasURLOf)
		if !mayMatch {
			continue
		}
		found, err := connections.FindByURL(ctx, connection.URLSearch{URL: e.url})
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

// recordResult notes what came of creating the server's connection, and of its first check.
func (s *ImportedServer) recordResult(created connection.Connection, err error) {
	if err != nil {
		s.Outcome = Failed
		s.Name = ""
		s.Notes = []string{err.Error()}
		return
	}
	s.Outcome = Connected
	s.ConnectionID = &created.ID

	checkFailed := created.LastStatus != nil && created.LastError != nil
	if !checkFailed {
		return
	}
	needsSignIn := *created.LastStatus == connection.StatusNeedsAuthorization && created.AuthType == connection.AuthNone
	if needsSignIn {
		s.Notes = append(s.Notes, "It needs a sign-in. Open the connection in the console, and press Authorize.")
		return
	}
	s.Notes = append(s.Notes, "Its check failed: "+created.LastError.String())
}
