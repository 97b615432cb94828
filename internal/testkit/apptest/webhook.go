package apptest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"sluice/internal/testkit"
)

// WebhookReceiver stands for a service that takes webhooks.
type WebhookReceiver struct {
	URL string

	mu       sync.Mutex
	requests []WebhookRequest
}

// WebhookRequest is a request that a WebhookReceiver took.
type WebhookRequest struct {
	Header http.Header
	Body   string
}

// NewWebhookReceiver starts a receiver that answers its first requests with the statuses, and the rest with 204.
func NewWebhookReceiver(t testing.TB, statuses ...int) *WebhookReceiver {
	r := &WebhookReceiver{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.mu.Lock()
		defer r.mu.Unlock()
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(append(statuses[min(len(r.requests), len(statuses)):], http.StatusNoContent)[0])
		r.requests = append(r.requests, WebhookRequest{request.Header, string(body)})
	}))
	t.Cleanup(server.Close)
	r.URL = server.URL + "/hooks/marker-path-secret"
	return r
}

// Await waits for at least count requests, and returns all of them.
func (r *WebhookReceiver) Await(t testing.TB, count int) (all []WebhookRequest) {
	t.Helper()
	testkit.Eventually(t, fmt.Sprint(count, " webhook requests"), func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		all = slices.Clone(r.requests)
		return len(all) >= count
	})
	return all
}

// Webhook is an organization's webhook.
type Webhook struct {
	ID, Name, Secret string
	LastError        string `json:"last_error"`
}

// NewWebhook creates a webhook, with any more fields of its body.
func (c *Client) NewWebhook(url string, more ...Object) Webhook {
	c.T.Helper()
	return As[Webhook](c.Post("/webhooks", Merge(Object{"url": url}, more...)), 201)
}
