// Package check finds out what the catalog's servers say to a stranger. It contacts them only when it is asked to,
// and signs in nowhere.
package check

import (
	"context"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/catalog"
)

// The statuses of a check.
const (
	Running   db.CatalogTaskStatus = "running"
	Succeeded db.CatalogTaskStatus = "succeeded"
	Failed    db.CatalogTaskStatus = "failed"
)

// Service runs checks, one at a time. It keeps only the latest.
type Service struct {
	db       *store.DB
	servers  *mcp.Pool
	protocol *oauth.Protocol
}

// New returns the service.
func New(database *store.DB, servers *mcp.Pool, protocol *oauth.Protocol) *Service {
	return &Service{db: database, servers: servers, protocol: protocol}
}

// CatalogCheck is one pass over the catalog.
type CatalogCheck struct {
	ID        uuid.UUID                 `json:"id"`
	Status    db.CatalogTaskStatus      `json:"status" enum:"running,succeeded,failed"`
	Sources   []string                  `json:"sources"`
	Total     int64                     `json:"total"`
	Checked   int64                     `json:"checked"`
	Outcomes  map[catalog.Outcome]int64 `json:"outcomes"`
	Error     string                    `json:"error,omitzero"`
	StartedAt time.Time                 `json:"started_at"`
	EndedAt   *time.Time                `json:"ended_at"`
}

// CheckRequest is the input of Start.
type CheckRequest struct {
	Source catalog.Source `json:"source,omitzero" enum:"curated,registry" doc:"By default, both."`
}

// The operations on checks, whose findings every organization sees.
var (
	Start = op.Operation[CheckRequest, CatalogCheck]{
		Name: "check_catalog", Route: "POST /mcp-catalog-check", Status: http.StatusAccepted, Access: op.DeploymentAdmin,
		Summary: "Contact each of the catalog's servers without a credential. If a check is running, that is the answer.",
	}
	GetLatest = op.Operation[op.Nothing, CatalogCheck]{
		Name: "get_catalog_check", Route: "GET /mcp-catalog-check", Access: op.DeploymentAdmin, ReadOnly: true,
		Summary: "Read the latest check of the catalog.",
	}
)

// Register adds the operations.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, Start, s.start)
	op.Handle(p, GetLatest, func(ctx context.Context, _ *op.Request, _ op.Nothing) (CatalogCheck, error) { return s.Latest(ctx) })
}

// Latest is the check that is running, or else the last.
func (s *Service) Latest(ctx context.Context) (CatalogCheck, error) { return latest(ctx, s.db.Queries) }

func latest(ctx context.Context, q *db.Queries) (CatalogCheck, error) {
	row, err := q.LatestCheck(ctx)
	if store.NoRows(err) {
		return CatalogCheck{}, fault.New(fault.NotFound, "check.never_checked")
	} else if err != nil {
		return CatalogCheck{}, err
	}
	c := row.CatalogCheck
	check := CatalogCheck{
		ID: c.ID, Status: c.Status, Sources: c.Sources, Total: int64(c.Total), Checked: int64(c.Total) - row.Unchecked,
		Outcomes: map[catalog.Outcome]int64{}, Error: c.Error, StartedAt: c.StartedAt, EndedAt: c.EndedAt,
	}
	counts, err := q.CountOutcomes(ctx)
	for _, count := range counts {
		check.Outcomes[count.Outcome] = count.Count
	}
	return check, err
}

func (s *Service) start(ctx context.Context, r *op.Request, in CheckRequest) (out CatalogCheck, err error) {
	err = r.Commit(ctx, func(tx *store.Tx) error {
		if out, err = begin(ctx, tx, in.Source); err != nil {
			return err
		}
		r.About(out.ID, "%d servers", out.Total)
		return tx.WakeAll(ctx, flow.CatalogCheck, out.ID)
	})
	return out, err
}

// Begin stores a check of one source, or with none of both, for a caller who will run its workflow. If one is running,
// it returns that.
func (s *Service) Begin(ctx context.Context, source catalog.Source) (check CatalogCheck, err error) {
	err = s.db.Transact(ctx, func(tx *store.Tx) error {
		check, err = begin(ctx, tx, source)
		return err
	})
	return check, err
}

func begin(ctx context.Context, tx *store.Tx, source catalog.Source) (CatalogCheck, error) {
	if err := tx.Lock(ctx, "catalog check"); err != nil {
		return CatalogCheck{}, err
	}
	if last, err := latest(ctx, tx.Queries); last.Status == Running || (err != nil && !fault.Is(err, fault.NotFound)) {
		return last, err
	}
	sources := []string{string(source)}
	if source == "" {
		sources = []string{string(catalog.SourceCurated), string(catalog.SourceRegistry)}
	}
	if err := tx.DeleteChecks(ctx); err != nil {
		return CatalogCheck{}, err
	}
	if err := tx.CreateCheck(ctx, store.NewID(), sources); err != nil {
		return CatalogCheck{}, err
	}
	if err := tx.MarkDuplicates(ctx); err != nil {
		return CatalogCheck{}, err
	}
	return latest(ctx, tx.Queries)
}

// Tidy takes over a check that has stopped moving.
func (s *Service) Tidy(ctx context.Context) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		overdue, err := tx.OverdueChecks(ctx)
		if err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.CatalogCheck, overdue...)
	})
}
