package mcpjson

import (
	"fmt"
	"slices"

	"sluice/internal/core/secreturl"
	"sluice/internal/servers/connection"
)

// plan decides what becomes of each entry. The result has one server for each entry, in the same order.
func plan(entries []entry, existing []connection.Connection) []ImportedServer {
	servers := make([]ImportedServer, len(entries))
	for i, e := range entries {
		servers[i] = planEntry(e, entries[:i])
	}
	unmatched := matchExisting(servers, entries, existing)

	takenNames := map[string]bool{}
	for _, c := range existing {
		takenNames[c.Name] = true
	}
	for i, e := range entries {
		server := &servers[i]
		if server.Outcome != Planned {
			continue
		}
		wantedName := connectionName(e.name)
		server.Name = freeName(wantedName, takenNames)
		takenNames[server.Name] = true
		if server.Name != wantedName {
			server.Notes = append(server.Notes, "Another connection is named "+wantedName+".")
		}
		if at := slices.IndexFunc(unmatched, e.hasURLOf); at >= 0 {
			server.Notes = append(server.Notes,
				"The connection "+unmatched[at].Name+" has the same URL. If it is the same account, delete one of the two.")
		}
		if e.disabled {
			server.Notes = append(server.Notes, "It is switched off, as in the file.")
		}
	}
	return servers
}

// planEntry skips an entry that cannot be connected or that repeats an earlier entry, and plans any other.
func planEntry(e entry, earlier []entry) ImportedServer {
	if len(e.skipReasons) > 0 {
		return ImportedServer{Entry: e.name, Outcome: Skipped, Notes: e.skipReasons}
	}
	for _, other := range earlier {
		if len(other.skipReasons) == 0 && other.sameAccount(e) {
			note := fmt.Sprintf("It repeats the entry %.100s.", other.name)
			return ImportedServer{Entry: e.name, Outcome: Skipped, Notes: []string{note}}
		}
	}
	return ImportedServer{Entry: e.name, Outcome: Planned, Notes: e.notes, Host: secreturl.Host(e.url)}
}

// matchExisting marks the planned servers that already have a connection, and returns the connections left over.
//
// Secrets cannot be compared, and there may be several accounts at one URL. So a connection matches at most one entry
// with its URL: preferably the entry that it was named after, or else an entry that has no credential to lose.
func matchExisting(servers []ImportedServer, entries []entry, existing []connection.Connection) []connection.Connection {
	hasSameName := func(e entry, name string) bool { return name == connectionName(e.name) }
	hasNumberedName := func(e entry, name string) bool {
		return name == truncateWithSuffix(connectionName(e.name), numberSuffix.FindString(name))
	}
	hasNoCredential := func(e entry, _ string) bool { return !e.hasCredential() }

	unmatched := slices.Clone(existing)
	for _, matches := range []func(entry, string) bool{hasSameName, hasNumberedName, hasNoCredential} {
		for i, e := range entries {
			at := slices.IndexFunc(unmatched, func(c connection.Connection) bool { return e.hasURLOf(c) && matches(e, c.Name) })
			if servers[i].Outcome != Planned || at < 0 {
				continue
			}
			servers[i].recordExisting(e, unmatched[at])
			unmatched = slices.Delete(unmatched, at, at+1)
		}
	}
	return unmatched
}

func (s *ImportedServer) recordExisting(e entry, existing connection.Connection) {
	s.Outcome = Exists
	s.Name = existing.Name
	s.ConnectionID = &existing.ID
	s.Notes = nil
	if e.hasCredential() {
		s.Notes = []string{"The file's token and headers were not stored, and cannot be compared with the connection's. If they are new, edit the connection. If they are another account's, rename the entry."}
	}
}
