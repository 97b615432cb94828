package connection

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/op"
	"sluice/internal/store"
)

// TestResult is what a server answered just now.
type TestResult struct {
	OK       bool         `json:"ok"`
	Error    *string      `json:"error"`
	Tools    []ServerTool `json:"tools"`
	Warnings []string     `json:"warnings" doc:"Why the list may lack a tool."`
}

// Test checks a connection.
var Test = op.Operation[op.ByID, TestResult]{
	Name: "test_connection", Route: "POST /mcp-connections/{id}/test", Needs: manages,
	Summary: "Contact the server, list its tools and store its status. A connection that is switched off contacts nothing.",
}

func (s *Service) test(ctx context.Context, r *op.Request, in op.ByID) (TestResult, error) {
	checked, failure, err := s.check(ctx, r, in.ID)
	if err == nil {
		r.About(in.ID, "%s", checked.Name)
		err = r.Audit(ctx)
	}
	if failure != nil {
		return TestResult{Error: new(failure.Error())}, err
	}
	return TestResult{OK: true, Tools: checked.LastTools, Warnings: checked.Warnings}, err
}

// check probes a connection's server, and returns the connection as it stands afterwards.
func (s *Service) check(ctx context.Context, r *op.Request, id uuid.UUID) (checked Connection, failure, err error) {
	row, err := s.db.Connection(ctx, r.Actor.OrganizationID, id)
	if err != nil {
		return checked, nil, store.OrMissing(err, "connection")
	}
	account, err := s.account(&row)
	if err != nil {
		return checked, nil, err
	}
	if failure, err = s.ProbeNow(ctx, account); err != nil {
		return checked, nil, err
	}
	checked, err = s.get(ctx, r, op.ByID{ID: id})
	return checked, failure, err
}
