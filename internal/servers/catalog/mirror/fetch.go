package mirror

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"sluice/internal/client/egress"
	"sluice/internal/core/flow"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/retryafter"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	pageTimeout  = 30 * time.Second
	maxPageBytes = 32 << 20
	// maxPages ends a registry whose cursors go round. At 100 a page it is ten times the official one with every version.
	maxPages      = 20_000
	maxFailures   = 10
	maxBackoff    = time.Minute
	maxRetryAfter = 10 * time.Minute
)

// setback is why a page could not be had, in Sluice's own words.
type setback struct {
	why string
	// passing means that it is worth trying again, after no less than retryAfter.
	passing    bool
	retryAfter time.Duration
}

// Advance reads pages until the sync ends or must wait. Each commits with its cursor, so any number of attempts may run
// at once, and the one after a crash goes on from the same page.
func (s *Service) Advance(ctx context.Context, id uuid.UUID) (flow.Step, error) {
	for {
		sync, err := s.db.SyncByID(ctx, id)
		switch wait := time.Until(sync.DueAt); {
		case store.NoRows(err), err == nil && sync.Status != Running:
			return flow.Step{Done: true}, nil
		case err != nil:
			return flow.Step{}, err
		case sync.Failures > 0 && wait > 0:
			return flow.Step{Wait: wait}, nil
		}
		found, next, problem := s.fetch(ctx, &sync)
		if err := s.db.Transact(ctx, func(tx *store.Tx) error {
			now, err := tx.LockSync(ctx, id)
			switch {
			case err != nil, now.Status != Running, now.Pages != sync.Pages:
				return err
			case problem != nil:
				return problem.record(ctx, tx, &now)
			}
			if err := found.apply(ctx, tx, &now); err != nil {
				return err
			}
			if now.NextCursor, now.Failures, now.Error, now.DueAt = next, 0, "", time.Now(); next == "" {
				return conclude(ctx, tx, &now, now.Since == nil)
			}
			return save(ctx, tx, &now)
		}); err != nil {
			return flow.Step{}, err
		}
		if problem == nil {
			s.logSkips(ctx, &sync, found.skips)
		}
	}
}

// logSkips keeps word of a page's bad records for the operator, since the next sync hides this sync's list.
func (s *Service) logSkips(ctx context.Context, before *db.RegistrySync, skips []Skip) {
	room := max(maxSkips-int(before.Skipped), 0)
	for _, skip := range skips[:min(len(skips), room)] {
		s.log.WarnContext(ctx, "a record of the registry was skipped", "record", before.Records+skip.Record, "name", skip.Name, "reason", skip.Reason)
	}
}

func (b *setback) record(ctx context.Context, tx *store.Tx, sync *db.RegistrySync) error {
	sync.DueAt = time.Now().Add(max(min(time.Second<<sync.Failures, maxBackoff), min(b.retryAfter, maxRetryAfter)))
	if sync.Failures, sync.Error = sync.Failures+1, b.why; !b.passing || sync.Failures >= maxFailures {
		sync.Status = Failed
	}
	return save(ctx, tx, sync)
}

func (s *Service) fetch(ctx context.Context, sync *db.RegistrySync) (found *changes, next string, _ *setback) {
	query := url.Values{"limit": {"100"}, "version": {"latest"}}
	if sync.NextCursor != "" {
		query.Set("cursor", sync.NextCursor)
	}
	if sync.Since != nil {
		query.Set("updated_since", sync.Since.UTC().Format(time.RFC3339))
	}
	body, problem := s.get(ctx, sync.Origin+"/v0.1/servers?"+query.Encode())
	if problem != nil {
		return nil, "", problem
	}
	var page struct {
		Servers  json.RawMessage `json:"servers"`
		Metadata metadata        `json:"metadata"`
	}
	var records []json.RawMessage
	if readEnvelope(body, &page) != nil || rawjson.Unmarshal(page.Servers, &records) != nil {
		return nil, "", &setback{why: "The reply is not a registry's list of servers.", passing: sync.Pages > 0}
	}
	switch next = page.Metadata.NextCursor; {
	case next != plain(next, 2048):
		return nil, "", &setback{why: "The registry's cursor cannot be used."}
	case next != "" && (next == sync.NextCursor || sync.Pages >= maxPages):
		return nil, "", &setback{why: "The registry's pages never end."}
	}
	found = newChanges()
	for _, raw := range records {
		found.add(raw)
	}
	return found, next, nil
}

type metadata struct {
	NextCursor string `json:"nextCursor"`
}

// readEnvelope reads what surrounds the records. It lets their flaws through, since each record is judged by itself.
func readEnvelope(raw []byte, into any) error {
	return jsonv2.Unmarshal(raw, into, anySpelling, jsontext.AllowDuplicateNames(true))
}

func (s *Service) get(ctx context.Context, address string) ([]byte, *setback) {
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, &setback{why: "The registry's address is malformed."}
	}
	request.Header.Set("Accept", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		refusal, refused := errors.AsType[*egress.Refusal](err)
		return nil, &setback{why: egress.Explain(err).String(), passing: !refused || refusal.Kind == egress.Unresolved}
	}
	defer response.Body.Close()
	if status := response.StatusCode; status != http.StatusOK {
		return nil, &setback{
			why:        fmt.Sprintf("The registry answered with status %d.", status),
			passing:    status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout,
			retryAfter: retryafter.Parse(response.Header),
		}
	}
	switch body, err := io.ReadAll(io.LimitReader(response.Body, maxPageBytes+1)); {
	case err != nil:
		return nil, &setback{why: "The registry's reply broke off.", passing: true}
	case len(body) > maxPageBytes:
		return nil, &setback{why: "A page of the registry is over the limit of 32 MiB."}
	default:
		return body, nil
	}
}
