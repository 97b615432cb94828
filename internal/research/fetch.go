package research

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"sluice/internal/client/egress"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/call"
	"sluice/internal/org/identity"
	"sluice/internal/research/source"
)

const (
	// What the operators of the public Overpass servers ask of one user in a day.
	overpassRequests, overpassBytes = 10_000, 1_000_000_000
	// callPatience only bounds a lost message, since a call wakes its job when it ends.
	callPatience = time.Minute
)

// fetch asks for a job's next page, on the authority and with the configuration of this moment.
func (s *Service) fetch(ctx context.Context, j *job) (outcome, error) {
	caller, err := identity.Authority(ctx, s.DB.Queries, op.Job, j.ID, j.OrganizationID)
	if err != nil {
		return stopped(AccessLost, err)
	}
	leadSource, err := s.available(ctx, s.DB.Queries, j.OrganizationID, j.criteria.Source)
	if err != nil {
		return stopped(SourceUnavailable, err)
	}
	provider := source.Provider{
		Client: s.Guard.Client(egress.General), BaseURL: s.baseURL(&leadSource), UserAgent: fmt.Sprintf("Sluice/%s (+%s)", s.Version, s.PublicURL),
	}
	switch j.criteria.Source {
	case source.GoogleMaps:
		key, unreadable := s.Vault.Open(keyPlace(&leadSource), leadSource.APIKey)
		if unreadable != nil {
			return outcome{stop: SourceUnavailable, detail: i18n.New("research.key_unreadable")}, nil
		}
		provider.Key = string(key)
		return fetched(provider.Places(ctx, &j.criteria, j.NextCursor, int(j.Delivered+j.Duplicates+j.Filtered+j.HeldOut))), nil
	case source.OpenStreetMap:
		return s.askOverpass(ctx, j, provider)
	default:
		return s.askVendor(ctx, j, caller, &leadSource)
	}
}

// stopped ends a job for a refusal, and passes any other error on.
func stopped(reason StopReason, err error) (outcome, error) {
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		return outcome{stop: reason, detail: refusal.Message}, nil
	}
	return outcome{}, err
}

func fetched(page source.Page, failure *source.Failure) outcome {
	if failure != nil {
		return outcome{failure: failure}
	}
	return outcome{page: &page}
}

// askOverpass keeps the whole deployment to one request at a time and to a day's share, and has all of it pause when
// the server is busy.
func (s *Service) askOverpass(ctx context.Context, j *job, provider source.Provider) (outcome, error) {
	address, err := url.Parse(provider.BaseURL)
	if err != nil {
		return outcome{}, err
	}
	used, err := s.DB.ClaimOverpass(ctx, address.Host, s.DB.Lease)
	if store.NoRows(err) {
		return outcome{wait: min(time.Second+time.Since(j.CreatedAt)/4, time.Minute), detail: i18n.New("research.awaits_overpass")}, nil
	} else if err != nil {
		return outcome{}, err
	}
	if used.Requests > overpassRequests || used.Bytes >= overpassBytes {
		spent := outcome{stop: ProviderQuota, detail: i18n.New("research.overpass_share_used")}
		return spent, s.DB.OccupyOverpass(ctx, 0, 0, address.Host)
	}
	release := store.KeepAlive(s.DB.RenewInterval(), func(ctx context.Context) {
		_ = s.DB.OccupyOverpass(ctx, s.DB.Lease, 0, address.Host) // At worst, another request begins early.
	})
	page, received, failure := provider.Overpass(ctx, &j.criteria)
	release()
	var pause time.Duration
	if failure != nil {
		pause = min(failure.RetryAfter, maxRetryAfter)
	}
	return fetched(page, failure), s.DB.OccupyOverpass(ctx, pause, int64(received), address.Host)
}

// pageKey is the idempotency key of the call for a job's next page. The job is that call's caller.
func (j *job) pageKey() string { return fmt.Sprintf("page/%d", j.Pages+1) }

func (j *job) position() source.Position {
	return source.Position{Page: int(j.Pages) + 1, Limit: int(j.terms.PageSize), Cursor: j.NextCursor}
}

// askVendor finds or makes the page's durable call, which is sent at most once however often this runs.
func (s *Service) askVendor(ctx context.Context, j *job, caller op.Actor, leadSource *db.ResearchSource) (outcome, error) {
	c, err := s.Calls.ReadByKey(ctx, caller, j.pageKey())
	if store.NoRows(err) {
		arguments, failure := mappingOf(leadSource).ArgumentsFor(&j.criteria, j.position())
		if failure != nil {
			return outcome{failure: failure}, nil
		}
		c, err = s.Calls.StartAgentless(ctx, call.AgentlessRequest{
			Actor: caller, ConnectionID: *leadSource.ConnectionID, Tool: leadSource.Tool, Arguments: arguments,
			IdempotencyKey: j.pageKey(), WakeWorkflow: flow.ResearchJob,
		})
	}
	switch {
	case fault.Is(err, fault.Unauthenticated):
		return stopped(AccessLost, err)
	case err != nil:
		return stopped(ProviderError, err)
	case c.Status == call.AwaitingApproval:
		return outcome{wait: callPatience, detail: i18n.New("research.awaits_approval")}, nil
	case c.Status == call.Running:
		return outcome{wait: callPatience, detail: c.Error}, nil
	case c.Status == call.OutcomeUnknown, c.SettledBy != nil:
		return outcome{stop: ProviderOutcomeUnknown, detail: c.Error}, nil
	case c.Status != call.Succeeded:
		return outcome{stop: ProviderError, detail: c.Error}, nil
	}
	return fetched(j.readAnswer(leadSource, c)), nil
}

func (j *job) readAnswer(leadSource *db.ResearchSource, c call.Call) (source.Page, *source.Failure) {
	return mappingOf(leadSource).Read(&j.criteria, j.position(), source.VendorAnswer{Result: c.Result, SeenAt: *c.EndedAt, Vendor: c.Tool})
}
