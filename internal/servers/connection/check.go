package connection

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
)

// TestResult is what a server answered just now.
type TestResult struct {
	OK       bool          `json:"ok"`
	Error    *i18n.Message `json:"error"`
	Tools    []ServerTool  `json:"tools"`
	Warnings []string      `json:"warnings" doc:"Why the list may lack a tool."`
}

// Test checks a connection.
var Test = op.Operation[op.ByID, TestResult]{
	Name:  "test_connection",
	Route: "POST /mcp-connections/{id}/test",
	Needs: managePermissions,
	Summary: "Contact the server, list its tools and store its status. A connection that is switched off contacts " +
		"nothing.",
}

func (s *Service) test(ctx context.Context, r *op.Request, side Side, in op.ByID) (TestResult, error) {
	row, err := side.Find(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return TestResult{}, err
	}
	r.About(in.ID, "%s", Describe(row))
	// Someone who tests the connection after a call was refused has chosen to go on without the wider access.
	if err := r.Commit(ctx, func(tx *store.Tx) error { return tx.DismissChallenge(ctx, in.ID) }); err != nil {
		return TestResult{}, err
	}
	failure, err := s.Check(ctx, in.ID)
	if err != nil {
		return TestResult{}, err
	}
	if failure != nil {
		return TestResult{Error: new(i18n.FromError(failure))}, nil
	}
	checked, err := s.get(ctx, r, side, in)
	if err != nil {
		return TestResult{}, err
	}
	return TestResult{OK: true, Tools: checked.LastTools, Warnings: checked.Warnings}, nil
}

// Check reads a connection from Postgres and probes its server. The results are those of [Service.ProbeNow].
func (s *Service) Check(ctx context.Context, id uuid.UUID) (failure, err error) {
	row, err := s.db.Connection(ctx, id)
	if err != nil {
		return nil, store.OrMissing(err, "connection")
	}
	accounts, err := s.newAccounts(ctx, s.db.Queries, row)
	if err != nil {
		return nil, err
	}
	return s.ProbeNow(ctx, accounts[0])
}

// checkAndGet checks a connection, and returns it with the result of that check.
func (s *Service) checkAndGet(ctx context.Context, r *op.Request, side Side, id uuid.UUID) (Connection, error) {
	if _, err := s.Check(ctx, id); err != nil {
		return Connection{}, err
	}
	return s.get(ctx, r, side, op.ByID{ID: id})
}
