package op

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/time/rate"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/telemetry"
)

// Pipeline runs operations.
type Pipeline struct {
	// Endpoints are the operations, in the order in which they were registered.
	Endpoints []*Endpoint
	// Schemas holds the schemas that inputs and outputs refer to.
	Schemas huma.Registry

	byName map[string]*Endpoint
	db     *store.DB
	limits map[RateClass]*limiter
	log    *slog.Logger
	// outageNotice keeps every request of an outage from adding a line to the log.
	outageNotice rate.Sometimes
	// toolsListed is set by Tools.
	toolsListed atomic.Bool
}

// NewPipeline returns a pipeline with no operations yet.
func NewPipeline(database *store.DB, rates Rates, log *slog.Logger) *Pipeline {
	return &Pipeline{
		Schemas:      huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer),
		byName:       map[string]*Endpoint{},
		db:           database,
		limits:       newLimiters(rates),
		log:          log,
		outageNotice: rate.Sometimes{Interval: time.Minute},
	}
}

// Run takes a request through the pipeline. It calls read for the input only once the actor has been admitted. Its
// error is always a *fault.Error.
func (p *Pipeline) Run(
	ctx context.Context, endpoint *Endpoint, actor Actor, read func() ([]byte, error),
) (_ any, err error) {
	defer func() { countOutcome(endpoint.Name, err) }()
	if err := p.Admit(ctx, endpoint.Spec, actor); err != nil {
		return nil, err
	}
	input, err := read()
	if err != nil {
		return nil, p.Explain(ctx, endpoint.Name, err)
	}
	r := &Request{Actor: actor, spec: endpoint.Spec, db: p.db, limits: p.limits}
	out, err := endpoint.handle(ctx, r, input)
	if err != nil {
		refusal := p.Explain(ctx, endpoint.Name, err)
		p.auditRefusal(ctx, r, refusal)
		return nil, refusal
	}
	return out, nil
}

func countOutcome(operation string, err error) {
	outcome := "ok"
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		outcome = string(refusal.Code)
	}
	telemetry.Operations.WithLabelValues(operation, outcome).Inc()
}

// Admit runs only the first two steps: the rate limit and the authorization. The MCP endpoints use it for tool calls,
// since a tool's server validates the arguments, and calls have a log of their own.
func (p *Pipeline) Admit(ctx context.Context, spec Spec, actor Actor) error {
	if refusal := p.limits[spec.Rate].spend(actor); refusal != nil {
		return refusal
	}
	if refusal := authorize(spec, actor); refusal != nil {
		p.auditRefusal(ctx, &Request{Actor: actor, spec: spec}, refusal)
		return refusal
	}
	return nil
}

// RefuseEarly handles a request that is refused before it reaches its operation, such as a request with a wrong key.
// The request still counts against the rate limit, and is audited if it was forbidden. RefuseEarly returns the error to
// answer with.
func (p *Pipeline) RefuseEarly(ctx context.Context, spec Spec, actor Actor, cause error) error {
	// Without Postgres a good key cannot be told from a wrong key, so good callers would share a stranger's rate limit.
	if cause != nil && store.Unreachable(cause) {
		return cause
	}
	if refusal := p.limits[Operations].spend(actor); refusal != nil {
		return refusal
	}
	if refusal, ok := errors.AsType[*fault.Error](cause); ok && refusal.Code == fault.Forbidden {
		p.auditRefusal(ctx, &Request{Actor: actor, spec: spec}, refusal)
	}
	return cause
}

// authorize returns the refusal of an actor who may not use an operation, or nil.
func authorize(spec Spec, actor Actor) *fault.Error {
	switch {
	case spec.Access == Anyone:
		return nil
	case actor.Kind == "":
		return fault.New(fault.Unauthenticated, "op.sign_in_first")
	case len(spec.Needs) > 0 && !slices.ContainsFunc(spec.Needs, actor.Can):
		return Lacks(spec.Needs...)
	case spec.Access != AnyMember && actor.Kind != Person:
		return fault.New(fault.Forbidden, "op.only_person")
	case spec.Access == DeploymentAdmin && !actor.DeploymentAdmin:
		return fault.New(fault.Forbidden, "op.only_deployment_admin")
	}
	return nil
}

// Lacks is the refusal of an actor who holds none of the permissions.
func Lacks(permissions ...Permission) *fault.Error {
	var names i18n.Message
	for _, permission := range permissions {
		if names.IsZero() {
			names = i18n.Verbatim(string(permission))
			continue
		}
		names = i18n.New("op.either", "One", names, "Other", permission)
	}
	return fault.New(fault.Forbidden, "op.needs_permission", "Permission", names)
}

// Explain turns any error into what the caller may be told. The text of an unexpected error goes only to the log.
func (p *Pipeline) Explain(ctx context.Context, operation string, err error) *fault.Error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal
	}
	if ctx.Err() != nil {
		return fault.New(fault.Unavailable, "op.request_ended")
	}
	if store.Unreachable(err) {
		p.outageNotice.Do(func() {
			p.log.WarnContext(ctx, "requests are refused while Postgres cannot be reached; this is logged once a minute",
				"operation", operation, "error", err)
		})
		refusal := fault.New(fault.Unavailable, "op.database_unreachable")
		if store.DiskFull(err) {
			refusal = fault.New(fault.Unavailable, "op.disk_full")
		}
		refusal.RetryAfter = 5 * time.Second
		return refusal
	}
	p.log.ErrorContext(ctx, "a request failed", "operation", operation, "error", err)
	return fault.New(fault.Internal, "op.internal_error")
}
