package source

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"sluice/internal/client/egress"
	"sluice/internal/core/i18n"
	"sluice/internal/core/retryafter"
)

const (
	maxReplyBytes  = 16 << 20
	maxCursorBytes = 4096
)

// Failure says why a page could not be fetched. It never quotes the source's reply, which may hold the API key.
type Failure struct {
	Reason i18n.Message
	// Retryable is set if another try may succeed, after at least RetryAfter.
	Retryable  bool
	RetryAfter time.Duration
	// RateLimited is set if the source wants fewer requests.
	RateLimited bool
}

// Provider is a source that Sluice asks over HTTP.
type Provider struct {
	Client    *http.Client
	BaseURL   string
	Key       string
	UserAgent string
}

// DefaultBaseURL is the provider's own address. It is empty for a data vendor's source.
func (s Source) DefaultBaseURL() string {
	switch s {
	case GoogleMaps:
		return "https://places.googleapis.com"
	case OpenStreetMap:
		return "https://overpass-api.de/api/interpreter"
	default:
		return ""
	}
}

type reply struct {
	status     int
	body       []byte
	retryAfter time.Duration
}

func (p Provider) post(
	ctx context.Context, address, body string, header http.Header, timeout time.Duration,
) (reply, *Failure) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(body))
	if err != nil {
		return reply{}, &Failure{Reason: i18n.New("research_source.address_malformed")}
	}
	request.Header = header
	request.Header.Set("User-Agent", p.UserAgent)
	response, err := p.Client.Do(request)
	if err != nil {
		refusal, refused := errors.AsType[*egress.Refusal](err)
		return reply{}, &Failure{Reason: egress.Explain(err), Retryable: !refused || refusal.Kind == egress.Unresolved}
	}
	defer response.Body.Close()
	r := reply{status: response.StatusCode, retryAfter: retryafter.Parse(response.Header)}
	r.body, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	switch {
	case err != nil:
		return r, &Failure{Reason: i18n.New("research_source.reply_broke_off"), Retryable: true}
	case len(r.body) > maxReplyBytes:
		return r, &Failure{Reason: i18n.New("research_source.reply_too_large")}
	}
	return r, nil
}

func isUsableCursor(cursor string) bool {
	return len(cursor) <= maxCursorBytes && !strings.ContainsAny(cursor, "\x00\ufffd")
}

func statusFailure(r reply) *Failure {
	return &Failure{
		Reason:     i18n.New("research_source.status", "Status", r.status),
		Retryable:  r.status >= http.StatusInternalServerError || r.status == http.StatusRequestTimeout,
		RetryAfter: r.retryAfter,
	}
}
