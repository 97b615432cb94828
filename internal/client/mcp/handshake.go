package mcp

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/core/i18n"
)

var isRevision = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`).MatchString

// handshake opens a session by the target's hint, or else by detection. An
// event stream that it opens lasts as long as life.
func (p *Pool) handshake(life context.Context, t Target) (*session, *Error) {
	ctx, stop := context.WithTimeout(life, handshakeTimeout)
	defer stop()

	var s *session
	var err *Error
	switch t.Transport {
	case StreamableLegacy:
		s, err = p.initializeStreamable(ctx, t)
	case SSE:
		// A streamable server may accept this GET and then stay silent.
		s, err = p.initializeSSE(ctx, life, t, p.endpointWait)
	default:
		return p.detect(ctx, life, t)
	}
	if err != nil && ctx.Err() == nil && (declinesTransport(err) || err.Kind == ServerError || (err.Kind == Timeout && t.Transport == SSE)) {
		return p.detect(ctx, life, t)
	}
	return s, err
}

// detect tries the transports from the newest to the oldest.
func (p *Pool) detect(ctx, life context.Context, t Target) (*session, *Error) {
	s, err := p.discover(ctx, t)
	if err != nil && slices.Contains(supportedVersions(err), modernVersion) {
		// During an upgrade, one replica may refuse what the server as a whole supports.
		s, err = p.discover(ctx, t)
	}
	if err == nil || !declinesTransport(err) {
		return s, err
	}
	s, refusal := p.initializeStreamable(ctx, t)
	if refusal == nil || !declinesTransport(refusal) {
		return s, refusal
	}
	s, err = p.initializeSSE(ctx, life, t, handshakeTimeout)
	switch {
	case err == nil:
		return s, nil
	// Any API may put an "error" in its reply, but only an MCP server knows initialize.
	case refusal.Kind == Forbidden || (refusal.Kind == RPC && refusal.RPC.Code < 0 && !refusal.hasCode(codeMethodNotFound)):
		return nil, refusal
	case err.Kind == Forbidden || err.session == sessionGone || !declinesTransport(err):
		return nil, err
	case refusal.Status/100 == 3:
		return nil, refusal
	case refusal.Status != 0:
		err = failure(Protocol, NotRun, i18n.New("mcp.not_mcp_status", "Status", refusal.Status))
		err.Status = refusal.Status
		return nil, err
	}
	return nil, failure(Protocol, NotRun, i18n.New("mcp.not_mcp"))
}

// supportedVersions are those that a server names when it refuses one.
func supportedVersions(e *Error) []string {
	if !e.hasCode(codeUnsupportedVersion) {
		return nil
	}
	return stringList(members(e.RPC.Data)["supported"])
}

// declinesTransport reports whether a server declined one way of opening, so that
// another is worth trying. An overloaded, failing or silent server has decided
// nothing, and neither has one that asks for a credential.
func declinesTransport(e *Error) bool {
	if e.hasCode(codeUnsupportedVersion) {
		return slices.ContainsFunc(supportedVersions(e), func(version string) bool {
			return isRevision(version) && version <= modernVersion
		})
	}
	switch e.Kind {
	case Protocol, RPC:
		return e.Status != http.StatusRequestTimeout
	case Forbidden:
		return len(e.Challenge) == 0 // gateways also say 403 to a method that they have no route for
	default:
		return e.Status == http.StatusNotImplemented
	}
}

func (p *Pool) discover(ctx context.Context, t Target) (*session, *Error) {
	s := p.newSession(t, Streamable)
	s.version = modernVersion
	r := s.newRequest(t.Header, "server/discover")
	answer, err := s.exchange(ctx, r)
	if err != nil {
		if err.hasCode(codeHeaderMismatch) || err.hasCode(CodeMissingCapability) {
			// Only a new-era server says this, so falling back would hide the cause.
			err = rpcFailure(err.RPC)
			err.Kind = Unsupported
		} else if err.hasCode(codeUnsupportedVersion) {
			err = rpcFailure(err.RPC)
		}
		return nil, err
	}
	fields := members(answer.raw)
	if !slices.Contains(stringList(fields["supportedVersions"]), modernVersion) {
		return nil, failure(Protocol, NotRun, i18n.New("mcp.version_not_offered", "Version", modernVersion))
	}
	s.adoptRedirect(r.reply)
	s.readServerInfo(fields)
	return s, nil
}

func (p *Pool) initializeStreamable(ctx context.Context, t Target) (*session, *Error) {
	return p.newSession(t, StreamableLegacy).initialize(ctx, t)
}

// initializeSSE gives the stream only so long to open, and initialize the rest of ctx.
func (p *Pool) initializeSSE(ctx, life context.Context, t Target, patience time.Duration) (*session, *Error) {
	opening, stop := context.WithTimeout(ctx, patience)
	defer stop()
	opened, err := p.openStream(opening, life, t)
	if err != nil {
		return nil, err
	}
	s, err := opened.initialize(ctx, t)
	if err != nil {
		opened.stream.close(nil)
		err.session = sessionGone // it named an endpoint, so this is the failure to report
	}
	return s, err
}

func (s *session) initialize(ctx context.Context, t Target) (*session, *Error) {
	credential := t.Header
	r := s.newRequest(credential, "initialize",
		[]byte(`"protocolVersion":"`+legacyVersion+`","capabilities":`+cmp.Or(t.capabilities, "{}")+`,"clientInfo":`+s.pool.clientInfo))
	answer, err := s.exchange(ctx, r)
	if err != nil {
		return nil, err
	}
	fields := members(answer.raw)
	if fields["protocolVersion"] == nil && fields["capabilities"] == nil {
		return nil, failure(Protocol, NotRun, i18n.New("mcp.initialize_not_mcp"))
	}
	// Listing and calling tools is the same in every old revision, so none is turned down.
	settled := *s
	if settled.version = text(fields["protocolVersion"]); !isRevision(settled.version) || settled.version >= modernVersion {
		settled.version = legacyVersion
	}
	if s.stream == nil {
		settled.id = r.reply.Header.Get(headerSession)
		settled.adoptRedirect(r.reply)
	}
	settled.readServerInfo(fields)
	// Servers that reject this notification still serve requests.
	err = settled.sendOneWay(ctx, credential, http.MethodPost, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	if err != nil && !declinesTransport(err) {
		if settled.id != "" && ctx.Err() == nil {
			s.pool.spawn(func() { settled.terminate(credential) })
		}
		return nil, err
	}
	return &settled, nil
}

// adoptRedirect spares later requests a redirect, such as from /mcp to /mcp/. Never
// to another origin: they would take the credential there.
func (s *session) adoptRedirect(reply *http.Response) {
	if stayedOnOrigin(reply) {
		s.url = reply.Request.URL.String()
	}
}

func stayedOnOrigin(reply *http.Response) bool {
	for hop := reply.Request; hop.Response != nil; hop = hop.Response.Request {
		if !sameOrigin(hop.URL, hop.Response.Request.URL) {
			return false
		}
	}
	return true
}

func sameOrigin(a, b *url.URL) bool {
	usualPort := map[string]string{"http": "80", "https": "443"}[a.Scheme]
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) &&
		cmp.Or(a.Port(), usualPort) == cmp.Or(b.Port(), usualPort)
}

// readServerInfo notes how a server introduces itself in either era.
func (s *session) readServerInfo(fields map[string]jsontext.Value) {
	info := members(fields["_meta"])["io.modelcontextprotocol/serverInfo"]
	if info == nil {
		info = fields["serverInfo"]
	}
	s.name = textWithoutNUL(members(info)["name"])
	s.instructions = textWithoutNUL(fields["instructions"])
	capabilities := members(fields["capabilities"])
	s.declaresTools, s.announcesChanges = capabilities[Tools] != nil, declaresListChanged(capabilities)
}
