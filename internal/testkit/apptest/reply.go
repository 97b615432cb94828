package apptest

import (
	"html"
	"net/http"
	"slices"
	"testing"

	"sluice/internal/testkit/assert"
)

// Reply is an HTTP response.
type Reply struct {
	T       testing.TB
	Request string
	Status  int
	Header  http.Header
	Body    string
}

// Want ends the test unless the reply has the status.
func (r Reply) Want(status int) Reply {
	r.T.Helper()
	if r.Status != status {
		r.T.Fatalf("%s answered %d, want %d: %.1000s", r.Request, r.Status, status, r.Body)
	}
	return r
}

// As decodes a reply that must have the status.
func As[T any](r Reply, status int) T {
	r.T.Helper()
	return Decode[T](r.T, r.Want(status).Body)
}

// Refusal is the error in a REST reply.
type Refusal struct {
	Code, Message string
	Fields        []struct{ Field, Message string }
}

var errorCodes = map[int]string{
	400: "invalid_input", 401: "unauthenticated", 402: "budget_exceeded", 403: "forbidden", 404: "not_found", 409: "conflict",
	413: "too_large", 429: "rate_limited", 503: "unavailable",
}

// Refused checks that the reply is an error in the documented form, which mentions each of the words.
func (r Reply) Refused(status int, words ...string) Refusal {
	r.T.Helper()
	e := As[struct{ Error Refusal }](r, status).Error
	if e.Code != errorCodes[status] || e.Message == "" {
		r.T.Errorf("%s: want the code %s and a message, got %s", r.Request, errorCodes[status], r.Body)
	}
	assert.Contains(r.T, r.Body, words...)
	return e
}

// Invalid checks for a 400 about a field.
func (r Reply) Invalid(field string, words ...string) {
	r.T.Helper()
	fields := r.Refused(400, words...).Fields
	if !slices.ContainsFunc(fields, func(f struct{ Field, Message string }) bool { return f.Field == field }) {
		r.T.Errorf("%s: want a problem with the field %s, got %s", r.Request, field, r.Body)
	}
}

// HasPageHeaders checks the headers that every page has, an error's too.
func (r Reply) HasPageHeaders() Reply {
	r.T.Helper()
	policy := r.Header.Get("Content-Security-Policy")
	assert.Contains(r.T, policy, "default-src 'none'", "frame-ancestors 'none'")
	assert.NotContains(r.T, policy, "unsafe-")
	assert.Equal(r.T, r.Request+": type, caching and referrer", []string{r.Header.Get("Content-Type"), r.Header.Get("Cache-Control"), r.Header.Get("Referrer-Policy")},
		[]string{"text/html; charset=UTF-8", "no-store", "same-origin"})
	return r
}

// PageText checks the status, and returns the page's HTML with its character references decoded.
func (r Reply) PageText(status int) string {
	r.T.Helper()
	return html.UnescapeString(r.Want(status).Body)
}

// List is one page of a collection.
type List[T any] struct {
	Items      []T
	Total      int
	NextCursor string `json:"next_cursor"`
}

// Created is the reply to a request that creates something.
type Created struct{ ID, Token, URL string }
