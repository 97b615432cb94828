// Package restclient runs operations at a running Sluice, over REST and with an API key. It is for the command line.
package restclient

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/retryafter"
	"sluice/internal/core/safetext"
)

const (
	timeout = 2 * time.Minute
	// maxWaits is how often one request waits for the rate limit.
	maxWaits = 30
)

// Client is one key at one deployment.
type Client struct {
	// Origin is also where the console is.
	Origin string
	key    string
	http   *http.Client
}

// New returns a client. The address is the person's own choice, so the guard on Sluice's outbound requests has no say.
func New(origin, key string, roots *x509.CertPool) *Client {
	return &Client{Origin: origin, key: key, http: &http.Client{
		Timeout:   timeout,
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}},
		// A redirect would carry a body full of secrets to wherever it points.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Do runs an operation, on the thing with the id or the key if its route has one. A refusal is a *fault.Error.
func Do[Out any](ctx context.Context, c *Client, o op.Spec, id string, body any) (out Out, err error) {
	method, path, _ := strings.Cut(o.Route, " ")
	id = url.PathEscape(id)
	err = c.send(ctx, method, strings.NewReplacer("{id}", id, "{key}", id).Replace(path), body, &out)
	return out, err
}

// All reads every page of a list.
func All[T any](ctx context.Context, c *Client, o op.Spec) ([]T, error) {
	method, path, _ := strings.Cut(o.Route, " ")
	return op.All(func(page op.Page) (list op.List[T], err error) {
		err = c.send(ctx, method, fmt.Sprintf("%s?limit=%d&offset=%d", path, page.Limit, page.Offset), nil, &list)
		return list, err
	})
}

func (c *Client) send(ctx context.Context, method, path string, body, out any) (err error) {
	var payload []byte
	if body != nil {
		if payload, err = rawjson.Marshal(body); err != nil {
			return err
		}
	}
	for waits := 0; ; waits++ {
		err := c.try(ctx, method, path, payload, out)
		refusal, refused := errors.AsType[*fault.Error](err)
		if !refused || refusal.Code != fault.RateLimited || waits == maxWaits {
			return err
		}
		// The limit is checked before anything is done, so any request can be sent again.
		select {
		case <-time.After(refusal.RetryAfter):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *Client) try(ctx context.Context, method, path string, payload []byte, out any) error {
	request, err := http.NewRequestWithContext(ctx, method, c.Origin+"/api/v1"+path, bytes.NewReader(payload))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.key)
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return fmt.Errorf("no answer from %s (set SLUICE_URL if Sluice is elsewhere): %w", c.Origin, errors.Unwrap(err))
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil {
		return fmt.Errorf("read the answer of %s: %w", c.Origin, err)
	}
	if response.StatusCode/100 == 2 && rawjson.Unmarshal(reply, out) == nil {
		return nil
	}
	var refused struct {
		Error *fault.Error `json:"error"`
	}
	if rawjson.Unmarshal(reply, &refused) != nil || refused.Error == nil {
		return fmt.Errorf("%s answered %d, and not as Sluice does: set SLUICE_URL to the address of the console", c.Origin, response.StatusCode)
	}
	refusal := refused.Error
	refusal.Message = refusal.Message.Edit(safetext.Line)
	refusal.RetryAfter = min(max(retryafter.Parse(response.Header), time.Second), time.Minute)
	if refusal.Code == fault.Unauthenticated {
		refusal.Message = i18n.Verbatimf("SLUICE_API_KEY: %s", refusal.Message)
	}
	return refusal
}
