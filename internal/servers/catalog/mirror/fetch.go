package mirror

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/client/egress"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/retryafter"
	"sluice/internal/core/store/db"
)

const (
	pageTimeout     = 30 * time.Second
	maxPageBytes    = 32 << 20
	maxCursorLength = 2048
	// maxPages ends the sync of a registry whose cursors go in a circle. At 100 records a page, it allows for ten times
	// the official registry with all its versions.
	maxPages = 20_000
)

// fetchedPage is one page of a registry's list.
type fetchedPage struct {
	changes *changes
	// nextCursor is empty on the last page.
	nextCursor string
}

// fetchFailure says why a page could not be fetched.
type fetchFailure struct {
	// reason is in Sluice's own words, and never quotes the registry's reply.
	reason i18n.Message
	// retryable means that the page is worth asking for again, after at least retryAfter.
	retryable  bool
	retryAfter time.Duration
}

// fetchPage asks the registry for the page at a sync's cursor, and reads its records.
func (s *Service) fetchPage(ctx context.Context, sync *db.RegistrySync) (fetchedPage, *fetchFailure) {
	body, failure := s.get(ctx, pageURL(sync))
	if failure != nil {
		return fetchedPage{}, failure
	}
	var reply struct {
		Servers  json.RawMessage `json:"servers"`
		Metadata metadata        `json:"metadata"`
	}
	var records []json.RawMessage
	if readEnvelope(body, &reply) != nil || rawjson.Unmarshal(reply.Servers, &records) != nil {
		// An origin that has served a page is a registry, so its bad reply may be a passing fault.
		return fetchedPage{}, &fetchFailure{
			reason:    i18n.New("mirror.not_a_list"),
			retryable: sync.Pages > 0,
		}
	}

	cursor := reply.Metadata.NextCursor
	if cursor != cleanLine(cursor, maxCursorLength) {
		return fetchedPage{}, &fetchFailure{reason: i18n.New("mirror.bad_cursor")}
	}
	neverEnds := cursor != "" && (cursor == sync.NextCursor || sync.Pages >= maxPages)
	if neverEnds {
		return fetchedPage{}, &fetchFailure{reason: i18n.New("mirror.endless")}
	}

	page := fetchedPage{changes: newChanges(), nextCursor: cursor}
	for _, raw := range records {
		page.changes.add(raw)
	}
	return page, nil
}

func pageURL(sync *db.RegistrySync) string {
	query := url.Values{"limit": {"100"}, "version": {"latest"}}
	if sync.NextCursor != "" {
		query.Set("cursor", sync.NextCursor)
	}
	if sync.Since != nil {
		query.Set("updated_since", sync.Since.UTC().Format(time.RFC3339))
	}
	return sync.Origin + "/v0.1/servers?" + query.Encode()
}

type metadata struct {
	NextCursor string `json:"nextCursor"`
}

// readEnvelope decodes the JSON that surrounds the records. It lets flaws inside the records through, because each
// record is judged by itself later.
func readEnvelope(raw []byte, into any) error {
	return jsonv2.Unmarshal(raw, into, anySpelling, jsontext.AllowDuplicateNames(true))
}

// get returns the body of a registry's successful reply.
func (s *Service) get(ctx context.Context, address string) ([]byte, *fetchFailure) {
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, &fetchFailure{reason: i18n.New("mirror.address_malformed")}
	}
	request.Header.Set("Accept", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		// The address guard would refuse again, unless it only failed to resolve the name.
		refusal, refused := errors.AsType[*egress.Refusal](err)
		retryable := !refused || refusal.Kind == egress.Unresolved
		return nil, &fetchFailure{reason: egress.Explain(err), retryable: retryable}
	}
	defer response.Body.Close()
	if status := response.StatusCode; status != http.StatusOK {
		return nil, &fetchFailure{
			reason:     i18n.New("mirror.bad_status", "Status", status),
			retryable:  status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout,
			retryAfter: retryafter.Parse(response.Header),
		}
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxPageBytes+1))
	if err != nil {
		return nil, &fetchFailure{reason: i18n.New("mirror.reply_broke_off"), retryable: true}
	}
	if len(body) > maxPageBytes {
		return nil, &fetchFailure{reason: i18n.New("mirror.page_too_large", "Limit", maxPageBytes>>20)}
	}
	return body, nil
}
