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
	maxName = 32
	// maxPersonal is how many accounts of their own one person may have.
	maxPersonal = 200
)

var validName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)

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

// Describe names a connection in the audit log. Administrators read that, so a personal one is only its host.
func Describe(row *db.Connection) string {
	if SideOf(row) == Personal {
		return "a personal account at " + hostOf(row)
	}
	return row.Name + " at " + hostOf(row)
}

// lockNames makes a transaction the only one that names a connection of the row's owner.
func lockNames(ctx context.Context, tx *store.Tx, row *db.Connection) error {
	owner := row.OrganizationID
	if row.OwnerID != nil {
		owner = *row.OwnerID
	}
	return tx.Lock(ctx, "connections of "+owner.String())
}

// fitIn makes sure that a connection can be told from its owner's others, and names one that has no name after its
// service. before is nil for a new one.
func fitIn(ctx context.Context, q *db.Queries, before, row *db.Connection) error {
	others, err := q.SiblingConnections(ctx, row.OrganizationID, row.ID, row.OwnerID)
	if err != nil {
		return err
	}
	if before == nil && SideOf(row) == Personal && len(others) >= maxPersonal {
		return fault.New(fault.Conflict, "connection.too_many_accounts", "Limit", maxPersonal)
	}
	names := map[string]bool{}
	for _, other := range others {
		names[other.Name] = true
	}
	if names[row.Name] {
		taken, _ := errors.AsType[*fault.Error](fault.Invalid("name", "connection.name_taken", "Name", row.Name))
		taken.Code = fault.Conflict
		return taken
	}
	if row.Name == "" {
		prefix := catalog.Prefix(row.CatalogKey)
		row.Name = prefix
		for n := 2; names[row.Name]; n++ {
			suffix := fmt.Sprintf("-%d", n)
			row.Name = prefix[:min(len(prefix), maxName-len(suffix))] + suffix
		}
	}

	// One account on a service may go without a label, and it is not the newcomer.
	joins := before == nil || before.CatalogKey != row.CatalogKey
	confusable := func(other db.SiblingConnectionsRow) bool {
		return other.UsableHere && other.CatalogKey == row.CatalogKey && (joins || (other.Label == "" && before.Label != ""))
	}
	if row.Label == "" && row.CatalogKey != "" && slices.ContainsFunc(others, confusable) {
		return fault.Invalid("label", "connection.label_needed")
	}
	return nil
}
