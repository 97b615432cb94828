// Package check finds out how each of the catalog's servers answers a client that has no credential. It contacts the
// servers only when it is asked to, and never signs in.
//
// Read service.go first, which begins a check. steps.go has the steps of the CatalogCheck workflow, and handshake.go
// contacts one server.
package check

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/notify"
	"sluice/internal/servers/catalog"
)

// The statuses of a check.
const (
	Running   db.CatalogTaskStatus = "running"
	Succeeded db.CatalogTaskStatus = "succeeded"
	Failed    db.CatalogTaskStatus = "failed"
)

// Service runs checks, one at a time. It keeps only the latest check.
type Service struct {
	db       *store.DB
	servers  *mcp.Pool
	protocol *oauth.Protocol
	// notices is nil in a command, which tells its user of a failure itself.
	notices *notify.Service
}

// New returns the service.
func New(database *store.DB, servers *mcp.Pool, protocol *oauth.Protocol, notices *notify.Service) *Service {
	return &Service{db: database, servers: servers, protocol: protocol, notices: notices}
}

// CatalogCheck is one pass over the catalog.
type CatalogCheck struct {
	ID        uuid.UUID                 `json:"id"`
	Status    db.CatalogTaskStatus      `json:"status" enum:"running,succeeded,failed"`
	Sources   []string                  `json:"sources"`
	Total     int64                     `json:"total"`
	Checked   int64                     `json:"checked"`
	Outcomes  map[catalog.Outcome]int64 `json:"outcomes"`
	Error     i18n.Message              `json:"error,omitzero"`
	StartedAt time.Time                 `json:"started_at"`
	EndedAt   *time.Time                `json:"ended_at"`
}

// Request is the input of Start.
type Request struct {
	Source catalog.Source `json:"source,omitzero" enum:"curated,registry" doc:"By default, both."`
}

// The operations on checks, whose findings every organization sees.
var (
	Start = op.Operation[Request, CatalogCheck]{
		Name:    "check_catalog",
		Route:   "POST /mcp-catalog-check",
		Status:  http.StatusAccepted,
		Access:  op.DeploymentAdmin,
		Summary: "Contact each of the catalog's servers without a credential. If a check is running, that is the answer.",
	}
	GetLatest = op.Operation[op.Nothing, CatalogCheck]{
		Name:     "get_catalog_check",
		Route:    "GET /mcp-catalog-check",
		Access:   op.DeploymentAdmin,
		ReadOnly: true,
		Summary:  "Read the latest check of the catalog.",
	}
)

// register adds the handler of each operation to the pipeline.
func (s *Service) register(p *op.Pipeline) {
	op.Handle(p, Start, s.start)
	op.Handle(p, GetLatest, s.getLatest)
}

// Latest returns the check that is running, or else the last check.
func (s *Service) Latest(ctx context.Context) (CatalogCheck, error) { return latest(ctx, s.db.Queries) }

func (s *Service) getLatest(ctx context.Context, _ *op.Request, _ op.Nothing) (CatalogCheck, error) {
	return s.Latest(ctx)
}

func latest(ctx context.Context, q *db.Queries) (CatalogCheck, error) {
	row, err := q.LatestCheck(ctx)
	if store.NoRows(err) {
		return CatalogCheck{}, fault.New(fault.NotFound, "check.never_checked")
	}
	if err != nil {
		return CatalogCheck{}, fmt.Errorf("read the latest check: %w", err)
	}
	counts, err := q.CountOutcomes(ctx)
	if err != nil {
		return CatalogCheck{}, fmt.Errorf("count the check's outcomes: %w", err)
	}
	outcomes := map[catalog.Outcome]int64{}
	for _, count := range counts {
		outcomes[count.Outcome] = count.Count
	}
	stored := row.CatalogCheck
	return CatalogCheck{
		ID:        stored.ID,
		Status:    stored.Status,
		Sources:   stored.Sources,
		Total:     int64(stored.Total),
		Checked:   int64(stored.Total) - row.Unchecked,
		Outcomes:  outcomes,
		Error:     stored.Error,
		StartedAt: stored.StartedAt,
		EndedAt:   stored.EndedAt,
	}, nil
}

func (s *Service) start(ctx context.Context, r *op.Request, in Request) (CatalogCheck, error) {
	var check CatalogCheck
	err := r.Commit(ctx, func(tx *store.Tx) error {
		var err error
		check, err = begin(ctx, tx, in.Source)
		if err != nil {
			return err
		}
		r.About(check.ID, "%d servers", check.Total)
		return tx.Start(ctx, flow.CatalogCheck, check.ID)
	})
	return check, err
}

// Begin stores a check of one source, for a command that will run its workflow. An empty source means both the curated
// list and the mirror. If a check is running, Begin returns that check.
//
// Until release is called, a serving Sluice does not take the check for one that has lost its workflow.
func (s *Service) Begin(ctx context.Context, source catalog.Source) (check CatalogCheck, release func(), err error) {
	err = s.db.Transact(ctx, func(tx *store.Tx) error {
		var err error
		check, err = begin(ctx, tx, source)
		if err != nil {
			return err
		}
		return tx.LeaseCheckToCommand(ctx, s.db.Lease, check.ID)
	})
	if err != nil {
		return CatalogCheck{}, nil, err
	}
	release = store.KeepAlive(s.db.RenewInterval(), func(ctx context.Context) {
		// If the lease runs out, a second workflow joins the command's, and some servers are contacted twice.
		_ = s.db.LeaseCheckToCommand(ctx, s.db.Lease, check.ID)
	})
	return check, release, nil
}

// begin returns the running check, or else replaces the last check with a new one.
func begin(ctx context.Context, tx *store.Tx, source catalog.Source) (CatalogCheck, error) {
	if err := tx.Lock(ctx, "catalog check"); err != nil {
		return CatalogCheck{}, err
	}
	last, err := latest(ctx, tx.Queries)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return CatalogCheck{}, err
	}
	if last.Status == Running {
		return last, nil
	}
	sources := []string{string(source)}
	if source == "" {
		sources = []string{string(catalog.SourceCurated), string(catalog.SourceRegistry)}
	}
	if err := tx.DeleteChecks(ctx); err != nil {
		return CatalogCheck{}, fmt.Errorf("delete the last check: %w", err)
	}
	if err := tx.CreateCheck(ctx, store.NewID(), sources); err != nil {
		return CatalogCheck{}, fmt.Errorf("store the new check: %w", err)
	}
	if err := tx.MarkDuplicates(ctx); err != nil {
		return CatalogCheck{}, fmt.Errorf("mark the duplicate entries: %w", err)
	}
	return latest(ctx, tx.Queries)
}
