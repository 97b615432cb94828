package connection

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// refuseLoosening refuses an edit that could let an agent do more. It applies to keys that an agent may hold, since
// with such a key the agent could lift its own limits.
func refuseLoosening(ctx context.Context, tx *store.Tx, before, after *db.Connection) error {
	if !Allowlist(after.AllowedTools).Within(before.AllowedTools) {
		return agentKeyCannot("allow more tools on a connection")
	}
	if after.IsEnabled && !before.IsEnabled {
		return agentKeyCannot("switch a connection back on")
	}
	// A new name is a new prefix, under which a rule that allows nothing today could come to fit some tools.
	moved := urlChanged(before, after)
	renamed := after.Name != before.Name
	if !moved && !renamed {
		return nil
	}

	ungated, err := isCalledWithoutApproval(ctx, tx, before)
	if err != nil {
		return err
	}
	if !ungated {
		return nil
	}
	if moved {
		return agentKeyCannot("move a connection that an agent calls without approval")
	}
	return agentKeyCannot("rename a connection that an agent calls without approval")
}

// isCalledWithoutApproval reports whether any agent that binds a connection may call its tools with no approval.
func isCalledWithoutApproval(ctx context.Context, tx *store.Tx, row *db.Connection) (bool, error) {
	controls, err := controlsOf(row)
	if err != nil {
		return false, err
	}
	uses, err := tx.AgentsUsing(ctx, []uuid.UUID{row.ID}, row.OrganizationID)
	if err != nil {
		return false, fmt.Errorf("list the agents that bind the connection: %w", err)
	}
	needsNoApproval := func(use db.AgentsUsingRow) bool { return use.Ungated || controls.Rules.Allows() }
	return slices.ContainsFunc(uses, needsNoApproval), nil
}

func agentKeyCannot(action string) error {
	return fault.NewFrom(fault.Forbidden, i18n.Verbatimf(
		"A key that holds agents:run cannot %s. That takes a person, or a key that cannot run agents.", action))
}
