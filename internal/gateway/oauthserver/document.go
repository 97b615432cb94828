package oauthserver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"sluice/internal/client/egress"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
)

const (
	maxDocumentBytes = 1 << 20
	documentTimeout  = 10 * time.Second
	// maxDocumentAge bounds how long a redirect URI that its owner has withdrawn is still believed.
	maxDocumentAge = time.Hour
)

func isDocumentID(clientID string) bool { return strings.Contains(clientID, "://") }

// documentURL takes plain HTTP only on loopback, where the address guard wants the port listed.
func documentURL(clientID string) (*url.URL, bool) {
	u, ok := parseUnambiguous(clientID)
	if !ok {
		return nil, false
	}
	dotted := slices.ContainsFunc(strings.Split(u.Path, "/"), func(segment string) bool { return segment == "." || segment == ".." })
	return u, (u.Scheme == "https" || isLoopbackRedirect(u)) && len(u.Path) > 1 && !dotted
}

// fetchClient reads a client ID metadata document.
func (s *Service) fetchClient(ctx context.Context, id string) (db.MCPClient, error) {
	u, ok := documentURL(id)
	if !ok {
		return db.MCPClient{}, Refuse(InvalidClient, "A client_id that is a URL must use HTTPS and have a path, with no dot segment, user name or fragment.")
	}
	m, age, err := s.fetchDocument(ctx, id)
	if refusal, ok := errors.AsType[*egress.Refusal](err); ok && isLoopback(u) {
		return db.MCPClient{}, &Error{Code: InvalidClient, Description: refusal.UserMessage()}
	} else if err != nil {
		// A stranger chose the address, and the cause would tell them what is on the private network.
		s.Log.InfoContext(ctx, "a client's metadata document could not be read", "host", u.Host, "reason", explainFetchError(err))
		return db.MCPClient{}, Refuse(InvalidClient, "The client's metadata document could not be read. Try again, or look for the cause in Sluice's log.")
	}
	switch {
	case m.ClientID != id:
		return db.MCPClient{}, Refuse(InvalidClient, "The client_id in the client's metadata document must be that document's own URL.")
	case m.AuthMethod != "" && m.AuthMethod != "none" && !slices.Contains(m.AuthMethods, "none"):
		// Its owner counts on nobody else getting tokens in its name.
		return db.MCPClient{}, Refuse(InvalidClient, "The client's metadata document must allow the token_endpoint_auth_method none.")
	}
	client, refusal := m.toClient(id)
	switch {
	case refusal != nil:
		return client, refusal
	case age > 0:
		return client, s.saveClient(ctx, client, age)
	}
	return client, nil
}

// documentError is an answer that is no metadata document.
type documentError string

func (u documentError) Error() string { return string(u) }

func explainFetchError(err error) string {
	if answer, ok := errors.AsType[documentError](err); ok {
		return answer.Error()
	}
	return egress.Explain(err).String()
}

func (s *Service) fetchDocument(ctx context.Context, address string) (m Metadata, age time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, documentTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return m, 0, err
	}
	request.Header.Set("Accept", "application/json")
	// The person is shown this host, so an open redirect there must not lend its name to another.
	direct := *s.Client
	direct.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := direct.Do(request)
	if err != nil {
		return m, 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return m, 0, documentError(fmt.Sprintf("It answered with the status %d.", response.StatusCode))
	}
	switch body, err := io.ReadAll(io.LimitReader(response.Body, maxDocumentBytes+1)); {
	case err != nil:
		return m, 0, err
	case len(body) > maxDocumentBytes:
		return m, 0, documentError("It is larger than the limit of 1 MiB.")
	case rawjson.Check(body) != nil || rawjson.Unmarshal(body, &m) != nil:
		return m, 0, documentError("It is not client metadata in JSON.")
	}
	return m, cacheAge(response.Header), nil
}

// cacheAge is how long a reply may be kept.
func cacheAge(header http.Header) (age time.Duration) {
	for directive := range strings.SplitSeq(strings.ToLower(strings.Join(header.Values("Cache-Control"), ",")), ",") {
		switch name, value, _ := strings.Cut(strings.TrimSpace(directive), "="); name {
		case "no-store", "no-cache":
			return 0
		case "max-age":
			if seconds, err := strconv.ParseInt(value, 10, 32); err == nil {
				age = time.Duration(seconds) * time.Second
			}
		}
	}
	return min(age, maxDocumentAge)
}
