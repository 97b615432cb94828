package call

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
)

var (
	tooFewApprovers    = i18n.New("call.too_few_approvers")
	errTooFewApprovers = fault.NewFrom(fault.Conflict, i18n.Join(tooFewApprovers, didNotRun))
)

// panelsOf returns the panels of approvers that are stored with a call. A call with none stored has the default panel.
func panelsOf(row *db.Call) policy.Panels {
	if row.Panels == nil {
		return policy.Panels{{}}
	}
	var panels policy.Panels
	if err := rawjson.Unmarshal(row.Panels, &panels); err != nil {
		// This panel names nobody who exists, so a call with damaged panels can only expire.
		return policy.Panels{{MemberIDs: []uuid.UUID{uuid.Nil}}}
	}
	return panels
}

// encodePanels returns panels as they are stored, which is nil for the default panel.
func encodePanels(panels policy.Panels) []byte {
	if panels.IsDefault() {
		return nil
	}
	encoded, _ := rawjson.Marshal(panels) // Any panels can be encoded.
	return encoded
}

func caseOf(row *db.Call) policy.Case {
	return policy.Case{Requester: row.UserID, Personal: row.Personal}
}

// assignApprovers stores who decides a durable call, and updates row to match. It refuses a held call that too few
// people could approve.
func assignApprovers(ctx context.Context, tx *store.Tx, row *db.Call, route *agent.Route) error {
	panels := route.Panels()
	if panels.IsDefault() && row.Panels == nil {
		return nil
	}
	if row.Personal && !wasHeld(row) {
		// A call that went through someone's own account without an approval stays private to them.
		return nil
	}
	params := approverColumns(row.ID, panels)
	namesApprovers := params.Named != nil
	if wasHeld(row) || namesApprovers {
		approvers, err := identity.Approvers(ctx, tx.Queries, row.OrganizationID, panels, caseOf(row))
		if err != nil {
			return err
		}
		if wasHeld(row) && panels.Missing(approvers, caseOf(row)) > 0 {
			return errTooFewApprovers
		}
		if namesApprovers {
			params.SeenBy = op.Map(approvers, func(approver op.Actor) string { return approver.Email })
		}
	}
	updated, err := tx.SetCallApprovers(ctx, params)
	if err != nil {
		return fmt.Errorf("store the call's approvers: %w", err)
	}
	*row = updated
	return nil
}

// approverColumns flattens panels into the columns that the inbox's queries filter on. ByRole and Named say who may
// decide the call. OwnByRole and OwnNamed say the same for the call's own member, whom a panel may exclude.
func approverColumns(id uuid.UUID, panels policy.Panels) db.SetCallApproversParams {
	params := db.SetCallApproversParams{ID: id, Panels: encodePanels(panels)}
	for _, panel := range panels {
		named := panel.Named()
		byRole := named == nil
		params.ByRole = params.ByRole || byRole
		params.Named = append(params.Named, named...)
		if !panel.NotRequester {
			params.OwnByRole = params.OwnByRole || byRole
			params.OwnNamed = append(params.OwnNamed, named...)
		}
	}
	return params
}
