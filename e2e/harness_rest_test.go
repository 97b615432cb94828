package e2e

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sessionCookie = "sluice_session"

// connections is every test's pool. It uses no proxy.
var connections = &http.Transport{MaxIdleConnsPerHost: 16}

// object is a JSON object to send.
type object = map[string]any

// client sends requests as one caller: a person, a key or nobody.
type client struct {
	t        testing.TB
	instance *instance
	header   http.Header

	// ID is the person's or the key's.
	ID             string
	OrganizationID string
	// Email and Session, the value of the cookie, are a person's.
	Email, Session string
	Key            string
}

func (s *instance) nobody(t testing.TB) *client {
	return &client{t: t, instance: s, header: http.Header{}}
}

// with is the same caller, sending one more header.
func (c *client) with(name, value string) *client {
	changed := *c
	changed.header = c.header.Clone()
	changed.header.Set(name, value)
	return &changed
}

// on is the same caller at another process.
func (c *client) on(s *instance) *client {
	changed := *c
	changed.instance = s
	return &changed
}

// in is the same caller in a subtest.
func (c *client) in(t testing.TB) *client {
	changed := *c
	changed.t = t
	return &changed
}

// RoundTrip adds the caller's headers, and fails the test on a 500.
func (c *client) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for name, values := range c.header {
		r.Header[name] = values
	}
	if host := c.header.Get("Host"); host != "" {
		r.Host = host
	}
	response, err := connections.RoundTrip(r)
	if err == nil && response.StatusCode == http.StatusInternalServerError {
		c.t.Errorf("%s %s answered 500", r.Method, r.URL.Path)
	}
	return response, err
}

// send makes a request to a path of the instance, and follows no redirect. A string is sent as it is, and any other
// body as JSON. It may be called from any goroutine.
func (c *client) send(method, path string, body any) reply {
	c.t.Helper()
	r, err := c.try(method, path, body)
	if err != nil {
		c.t.Errorf("%s: %v", r.request, err)
	}
	return r
}

// try is send for a request that may get no answer.
func (c *client) try(method, path string, body any) (reply, error) {
	r := reply{t: c.t, request: method + " " + path}
	text, isText := body.(string)
	if !isText && body != nil {
		text = encode(body)
	}
	request, err := http.NewRequest(method, c.instance.URL+path, strings.NewReader(text))
	if err != nil {
		return r, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{
		Transport: c, Timeout: patience,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}).Do(request)
	if err != nil {
		return r, err
	}
	defer response.Body.Close()
	received, err := io.ReadAll(response.Body)
	r.Status, r.Header, r.Body = response.StatusCode, response.Header, string(received)
	return r, err
}

// rest is send for a path under /api/v1.
func (c *client) rest(method, path string, body any) reply {
	c.t.Helper()
	return c.send(method, "/api/v1"+path, body)
}

func (c *client) get(path string) reply { c.t.Helper(); return c.rest("GET", path, nil) }

func (c *client) post(path string, body any) reply { c.t.Helper(); return c.rest("POST", path, body) }

func (c *client) put(path string, body any) reply { c.t.Helper(); return c.rest("PUT", path, body) }

func (c *client) patch(path string, body any) reply { c.t.Helper(); return c.rest("PATCH", path, body) }

func (c *client) delete(path string) reply { c.t.Helper(); return c.rest("DELETE", path, nil) }

// reply is an HTTP response.
type reply struct {
	t       testing.TB
	request string
	Status  int
	Header  http.Header
	Body    string
}

// want ends the test unless the reply has the status.
func (r reply) want(status int) reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%s answered %d, want %d: %.1000s", r.request, r.Status, status, r.Body)
	}
	return r
}

// as decodes a reply that must have the status.
func as[T any](r reply, status int) T {
	r.t.Helper()
	return decode[T](r.t, r.want(status).Body)
}

type refusal struct {
	Code, Message string
	Fields        []struct{ Field, Message string }
}

var errorCodes = map[int]string{
	400: "invalid_input", 401: "unauthenticated", 402: "budget_exceeded", 403: "forbidden", 404: "not_found", 409: "conflict",
	413: "too_large", 429: "rate_limited", 503: "unavailable",
}

// refused checks that the reply is an error in the documented form, which mentions each of the words.
func (r reply) refused(status int, words ...string) refusal {
	r.t.Helper()
	e := as[struct{ Error refusal }](r, status).Error
	if e.Code != errorCodes[status] || e.Message == "" {
		r.t.Errorf("%s: want the code %s and a message, got %s", r.request, errorCodes[status], r.Body)
	}
	contains(r.t, r.Body, words...)
	return e
}

// invalid checks for a 400 about a field.
func (r reply) invalid(field string, words ...string) {
	r.t.Helper()
	fields := r.refused(400, words...).Fields
	if !slices.ContainsFunc(fields, func(f struct{ Field, Message string }) bool { return f.Field == field }) {
		r.t.Errorf("%s: want a problem with the field %s, got %s", r.request, field, r.Body)
	}
}

func encode(v any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return strings.TrimSpace(text.String())
}

// decode keeps every digit of a number whose type is not given.
func decode[T any, Text ~string | ~[]byte](t testing.TB, text Text) (value T) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("decode %.1000q: %v", text, err)
	}
	return value
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %.2000q", part, text)
		}
	}
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			t.Errorf("%q must not be in %.500q", part, text[max(0, at-200):])
		}
	}
}
