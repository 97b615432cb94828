package routine

import (
	"net/http"

	"sluice/internal/automation/run"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Kind holds the operations that routines and watches both have.
type Kind struct {
	// Path is the path of the list, in the console and under /api/v1.
	Path   string
	noun   string
	List   op.Operation[op.Page, op.List[Routine]]
	Get    op.Operation[op.ByID, Routine]
	Delete op.Operation[op.ByID, op.Nothing]
	RunNow op.Operation[op.ByID, run.Run]
}

var (
	needsRun         = []op.Permission{op.AgentsRun}
	needsRunOrEdit   = []op.Permission{op.AgentsRun, op.AgentsEdit}
	needsOwnAccounts = []op.Permission{op.AccountsUse}
)

// The two kinds.
var (
	Routines = newKind("routine", "routines", routinePermissions, routineTools)
	Watches  = newKind("watch", "watches", watchPermissions, watchTools)
)

// kindPermissions are what a kind's operations need.
type kindPermissions struct{ view, delete, runNow []op.Permission }

var (
	routinePermissions = kindPermissions{view: []op.Permission{op.AgentsView}, delete: needsRunOrEdit, runNow: needsRun}
	watchPermissions   = kindPermissions{view: needsOwnAccounts, delete: needsOwnAccounts, runNow: needsOwnAccounts}
)

// kindTools offer a kind's operations to models. An operation whose tool is nil is not offered.
type kindTools struct{ list, delete, runNow *op.Tool }

var routineTools = kindTools{
	list: &op.Tool{
		Description: "List the routines: prompts that agents run on a schedule, each with its status and its next run.",
	},
	delete: &op.Tool{
		Destructive: true, Idempotent: true,
		Description: "Delete a routine. Its past runs stay.",
	},
	runNow: &op.Tool{
		Destructive: true, OpenWorld: true,
		Description: "Run a routine once, now. Follow the run with get_run.",
	},
}

var watchTools = kindTools{
	list: &op.Tool{
		Description: "List the person's watches: routines that only read one of their own accounts, and report to them.",
	},
	delete: &op.Tool{
		Destructive: true, Idempotent: true,
		Description: "Delete one of the person's watches.",
	},
}

func newKind(noun, plural string, needs kindPermissions, tools kindTools) Kind {
	listPath := "/" + plural
	itemPath := listPath + "/{id}"
	return Kind{
		Path: listPath,
		noun: noun,
		List: op.Operation[op.Page, op.List[Routine]]{
			Name: "list_" + plural, Route: "GET " + listPath, Needs: needs.view, ReadOnly: true,
			Summary: "List the " + plural + " that you see, by name.",
			Tool:    tools.list,
		},
		Get: op.Operation[op.ByID, Routine]{
			Name: "get_" + noun, Route: "GET " + itemPath, Needs: needs.view, ReadOnly: true,
			Summary: "Read a " + noun + ".",
		},
		Delete: op.Operation[op.ByID, op.Nothing]{
			Name: "delete_" + noun, Route: "DELETE " + itemPath, Status: http.StatusNoContent, Needs: needs.delete,
			Summary: "Delete a " + noun + ". Its runs stay.",
			Tool:    tools.delete,
		},
		RunNow: op.Operation[op.ByID, run.Run]{
			Name: "run_" + noun + "_now", Route: "POST " + itemPath + "/run", Status: http.StatusAccepted,
			Needs:   needs.runNow,
			Summary: "Run a " + noun + " once, now, on your own authority. This needs agents:run.",
			Tool:    tools.runNow,
		},
	}
}

func kindOf(row *db.Routine) Kind {
	if isWatch(row) {
		return Watches
	}
	return Routines
}
