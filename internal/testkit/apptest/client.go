package apptest

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/assert"
)

// SessionCookie is the name of the cookie that holds a person's session.
const SessionCookie = "sluice_session"

// Transport is the connection pool of every client. It uses no proxy.
var Transport = &http.Transport{MaxIdleConnsPerHost: 16}

// Object is a JSON object to send.
type Object = map[string]any

// Client sends requests as one caller: a person, a key or nobody.
type Client struct {
	T        testing.TB
	Instance *Instance
	Header   http.Header

	// ID is the person's or the key's.
	ID             string
	OrganizationID string
	// Email and Session, the value of the cookie, are a person's.
	Email, Session string
	Key            string
}

// Anonymous is a client with no credential.
func (s *Instance) Anonymous(t testing.TB) *Client {
	return &Client{T: t, Instance: s, Header: http.Header{}}
}

// WithHeader is the same caller, sending one more header.
func (c *Client) WithHeader(name, value string) *Client {
	changed := *c
	changed.Header = c.Header.Clone()
	changed.Header.Set(name, value)
	return &changed
}

// On is the same caller at another instance.
func (c *Client) On(s *Instance) *Client {
	changed := *c
	changed.Instance = s
	return &changed
}

// In is the same caller in a subtest.
func (c *Client) In(t testing.TB) *Client {
	changed := *c
	changed.T = t
	return &changed
}

// RoundTrip adds the caller's headers, and fails the test on a 500.
func (c *Client) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for name, values := range c.Header {
		r.Header[name] = values
	}
	if host := c.Header.Get("Host"); host != "" {
		r.Host = host
	}
	response, err := Transport.RoundTrip(r)
	if err == nil && response.StatusCode == http.StatusInternalServerError {
		c.T.Errorf("%s %s answered 500", r.Method, r.URL.Path)
	}
	return response, err
}

// Send makes a request to a path of the instance, and follows no redirect. A string is sent as it is, and any other
// body as JSON. It may be called from any goroutine.
func (c *Client) Send(method, path string, body any) Reply {
	c.T.Helper()
	r, err := c.Try(method, path, body)
	if err != nil {
		c.T.Errorf("%s: %v", r.Request, err)
	}
	return r
}

// Try is Send for a request that may get no answer.
func (c *Client) Try(method, path string, body any) (Reply, error) {
	r := Reply{T: c.T, Request: method + " " + path}
	text, isText := body.(string)
	if !isText && body != nil {
		text = Encode(body)
	}
	request, err := http.NewRequest(method, c.Instance.URL+path, strings.NewReader(text))
	if err != nil {
		return r, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{
		Transport: c, Timeout: testkit.Timeout,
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

// REST is Send for a path under /api/v1.
func (c *Client) REST(method, path string, body any) Reply {
	c.T.Helper()
	return c.Send(method, "/api/v1"+path, body)
}

// Get sends a GET to a path under /api/v1.
func (c *Client) Get(path string) Reply { c.T.Helper(); return c.REST("GET", path, nil) }

// Post sends a POST to a path under /api/v1.
func (c *Client) Post(path string, body any) Reply { c.T.Helper(); return c.REST("POST", path, body) }

// Put sends a PUT to a path under /api/v1.
func (c *Client) Put(path string, body any) Reply { c.T.Helper(); return c.REST("PUT", path, body) }

// Patch sends a PATCH to a path under /api/v1.
func (c *Client) Patch(path string, body any) Reply { c.T.Helper(); return c.REST("PATCH", path, body) }

// Delete sends a DELETE to a path under /api/v1.
func (c *Client) Delete(path string) Reply { c.T.Helper(); return c.REST("DELETE", path, nil) }

// Create posts the fields to a collection, and returns the id of what that created.
func (c *Client) Create(path string, fields Object, more ...Object) string {
	c.T.Helper()
	return As[Created](c.Post(path, Merge(fields, more...)), 201).ID
}

// Page asks for one of the console's pages.
func (c *Client) Page(path string) Reply {
	c.T.Helper()
	return c.Send("GET", path, nil)
}

// PostForm posts an encoded form.
func (c *Client) PostForm(path, values string) Reply {
	c.T.Helper()
	return c.WithHeader("Content-Type", "application/x-www-form-urlencoded").Send("POST", path, values)
}

// Upload posts a form with files, given as a name and a content in turn.
func (c *Client) Upload(path, field string, namesAndContents ...string) Reply {
	c.T.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for pair := range slices.Chunk(namesAndContents, 2) {
		part, err := form.CreateFormFile(field, pair[0])
		assert.NoError(c.T, err)
		_, _ = part.Write([]byte(pair[1]))
	}
	assert.NoError(c.T, form.Close())
	return c.WithHeader("Content-Type", form.FormDataContentType()).Send("POST", path, body.String())
}
