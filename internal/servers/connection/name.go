package connection

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/catalog"
)

const (
	maxNameLength = 32
	// maxPersonalAccounts is how many accounts of their own one person may have.
	maxPersonalAccounts = 200
)

var validName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)

// readName cleans and validates a connection's name. The name sluice, and names that begin with sluice-, are reserved.
func readName(typed string, problems *fault.Fields) string {
	name := op.TrimPasted(typed)
	switch {
	case !validName.MatchString(name):
		problems.Add("name", "connection.name_malformed")
	case strings.HasPrefix(name+"-", "sluice-"):
		problems.Add("name", "connection.name_reserved")
	}
	return name
}

// Describe names a connection in the audit log. Administrators read the log, so it gives only the host of a personal
// account.
func Describe(row *db.Connection) string {
	if SideOf(row) == Personal {
		return "a personal account at " + hostOf(row)
	}
	return row.Name + " at " + hostOf(row)
}

// lockNames keeps other transactions from naming a connection of the row's owner until this transaction ends.
func lockNames(ctx context.Context, tx *store.Tx, row *db.Connection) error {
	owner := row.OrganizationID
	if row.OwnerID != nil {
		owner = *row.OwnerID
	}
	return tx.Lock(ctx, "connections of "+owner.String())
}

// checkNameAndLabel makes sure that a connection can be told from its owner's other connections, and that a person does
// not get too many. If the row has no name, it is named after its service. before is nil for a new connection.
func checkNameAndLabel(ctx context.Context, q *db.Queries, before, row *db.Connection) error {
	siblings, err := q.SiblingConnections(ctx, row.OrganizationID, row.ID, row.OwnerID)
	if err != nil {
		return fmt.Errorf("list the owner's other connections: %w", err)
	}
	if before == nil && SideOf(row) == Personal && len(siblings) >= maxPersonalAccounts {
		return fault.New(fault.Conflict, "connection.too_many_accounts", "Limit", maxPersonalAccounts)
	}
	taken := map[string]bool{}
	for _, sibling := range siblings {
		taken[sibling.Name] = true
	}
	if taken[row.Name] {
		return nameTakenError(row.Name)
	}
	if row.Name == "" {
		row.Name = freeName(catalog.Prefix(row.CatalogKey), taken)
	}
	if lacksNeededLabel(before, row, siblings) {
		return fault.Invalid("label", "connection.label_needed")
	}
	return nil
}

// nameTakenError is a conflict that also points at the name field.
func nameTakenError(name string) error {
	refusal, _ := errors.AsType[*fault.Error](fault.Invalid("name", "connection.name_taken", "Name", name))
	refusal.Code = fault.Conflict
	return refusal
}

// freeName returns the first of prefix, prefix-2, prefix-3 and so on that is not taken.
func freeName(prefix string, taken map[string]bool) string {
	name := prefix
	for n := 2; taken[name]; n++ {
		suffix := fmt.Sprintf("-%d", n)
		name = prefix[:min(len(prefix), maxNameLength-len(suffix))] + suffix
	}
	return name
}

// lacksNeededLabel reports whether a connection has no label, but needs one. One account on each service may go without
// a label. An account that joins others on a service is never that account.
func lacksNeededLabel(before, row *db.Connection, siblings []db.SiblingConnectionsRow) bool {
	if row.Label != "" || row.CatalogKey == "" {
		return false
	}
	joinsService := before == nil || before.CatalogKey != row.CatalogKey
	dropsLabel := before != nil && before.Label != ""
	return slices.ContainsFunc(siblings, func(sibling db.SiblingConnectionsRow) bool {
		if !sibling.UsableHere || sibling.CatalogKey != row.CatalogKey {
			return false
		}
		return joinsService || (dropsLabel && sibling.Label == "")
	})
}
