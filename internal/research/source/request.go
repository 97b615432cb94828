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
	maxReply  = 16 << 20
	maxCursor = 4096
)

// Setback is why a page could not be had. It never quotes the source, whose words may hold the key.
type Setback struct {
	Why i18n.Message
	// Passing means that it is worth trying again, after no less than RetryAfter.
	Passing    bool
	RetryAfter time.Duration
	// Quota is set if the source wants fewer requests.
	Quota bool
}

// Provider is a source that Sluice asks over HTTP.
type Provider struct {
	Client    *http.Client
	BaseURL   string
	Key       string
	UserAgent string
}

// DefaultBaseURL is the provider's own address. A data vendor has none.
func (s Source) DefaultBaseURL() string {
	return map[Source]string{GoogleMaps: "https://places.googleapis.com", OpenStreetMap: "https://overpass-api.de/api/interpreter"}[s]
}

type reply struct {
	status     int
	body       []byte
	retryAfter time.Duration
}

func (p Provider) post(ctx context.Context, address, body string, header http.Header, patience time.Duration) (reply, *Setback) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(body))
	if err != nil {
		return reply{}, &Setback{Why: i18n.New("research_source.address_malformed")}
	}
	request.Header = header
	request.Header.Set("User-Agent", p.UserAgent)
	response, err := p.Client.Do(request)
	if err != nil {
		refusal, refused := errors.AsType[*egress.Refusal](err)
		return reply{}, &Setback{Why: egress.Explain(err), Passing: !refused || refusal.Kind == egress.Unresolved}
	}
	defer response.Body.Close()
	r := reply{status: response.StatusCode, retryAfter: retryafter.Parse(response.Header)}
	switch r.body, err = io.ReadAll(io.LimitReader(response.Body, maxReply+1)); {
	case err != nil:
		return r, &Setback{Why: i18n.New("research_source.reply_broke_off"), Passing: true}
	case len(r.body) > maxReply:
		return r, &Setback{Why: i18n.New("research_source.reply_too_large")}
	}
	return r, nil
}

func usableCursor(cursor string) bool {
	return len(cursor) <= maxCursor && !strings.ContainsAny(cursor, "\x00\ufffd")
}
