package mcp

import (
	"context"
	"fmt"
	"net/http"

	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/core/i18n"
)

const (
	// maxEmptyPages ends a server that hands out new cursors and no new tools.
	maxEmptyPages = 20
	maxDropsNamed = 20
)

// Server is what a server says about itself.
type Server struct {
	Name, Instructions string
	Transport          Transport
	Tools              []Tool
	// Problems says, in sentences that are safe to show, why Tools may lack something.
	Problems []string
	// Interrupted means that a later page failed, so a tool that is missing may still be there.
	Interrupted bool
}

// Describe contacts a server and lists its tools. Every error is an *Error.
func (p *Pool) Describe(ctx context.Context, t Target) (*Server, error) {
	// The pages are counted together, and apart from the request that prompted the check, which the check may outlast.
	ctx, pages := p.replies.Open(ctx)
	defer pages.Close()
	var server *Server
	err := p.withSession(ctx, t, func(l *lease, reused bool) (err *Error) {
		s := l.session
		if reused && s.id == "" && s.stream == nil {
			// Nothing ever tells a stateless server's client that the introduction is out of date.
			own := t
			own.Account, own.Transport = "", s.transport
			current, _, err := p.acquire(ctx, own)
			if err != nil {
				return err
			}
			defer p.release(current)
			if current.session.transport != s.transport || current.session.id != "" {
				p.discard(l)
			}
			s = current.session
		}
		if server, err = s.describe(ctx, t.Header); err != nil {
			return err.notRun()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return server, nil
}

// listing collects the pages of tools/list.
type listing struct {
	*Server
	names             map[string]bool
	cursors           map[string]bool
	entries, bytes    int
	emptyPages, drops int
}

func (s *session) describe(ctx context.Context, credential http.Header) (*Server, *Error) {
	l := listing{
		Server: &Server{Name: s.name, Instructions: s.instructions, Transport: s.transport, Tools: []Tool{}},
		names:  map[string]bool{}, cursors: map[string]bool{},
	}
	for cursor := jsontext.Value(nil); ; {
		page, err := s.listPage(ctx, credential, cursor)
		// The new era makes "" a cursor like any other, while many servers mean the end by it.
		tentative := string(cursor) == `""`
		switch {
		case err == nil && tentative && l.repeats(page["tools"]):
		case err == nil:
			if cursor = l.addPage(page); cursor != nil && (s.transport == Streamable || string(cursor) != `""`) {
				continue
			}
		case cursor == nil && err.hasCode(codeMethodNotFound) && !s.declaresTools:
		case cursor == nil || err.Kind == Unauthorized || err.Kind == Cancelled:
			return nil, err
		case !tentative || err.Kind != RPC:
			l.Interrupted = true
			l.addProblem("The list of tools is incomplete, because a later page failed. %s", err.Error())
		}
		if l.drops > maxDropsNamed {
			l.addProblem("%d more tools were left out.", l.drops-maxDropsNamed)
		}
		return l.Server, nil
	}
}

func (s *session) listPage(ctx context.Context, credential http.Header, cursor jsontext.Value) (map[string]jsontext.Value, *Error) {
	r := s.newRequest(credential, "tools/list")
	if cursor != nil {
		r.params = [][]byte{[]byte(`"cursor":`), cursor}
	}
	answer, err := s.exchange(ctx, r)
	if err != nil {
		return nil, err
	}
	page := members(answer.raw)
	// Servers written in Go send null for an empty list.
	if kind := page["tools"].Kind(); kind != '[' && kind != 'n' {
		return nil, failure(Protocol, NotRun, i18n.New("mcp.no_tool_list"))
	}
	return page, nil
}

// repeats reports whether a page starts with a tool that is already known.
func (l *listing) repeats(tools jsontext.Value) bool {
	for definition := range elements(tools) {
		return l.names[text(members(definition)["name"])]
	}
	return false
}

// addPage takes in a page, and returns the cursor of the next if that is worth reading.
func (l *listing) addPage(page map[string]jsontext.Value) jsontext.Value {
	known := len(l.Tools)
	for definition := range elements(page["tools"]) {
		if l.entries++; l.entries > MaxTools {
			l.addProblem("The server has more than the limit of 5,000 tools; the rest were left out.")
			return nil
		}
		if l.bytes += len(definition); l.bytes > maxReplyBytes {
			l.addProblem("The server's list of tools is over the limit of %d MiB; the rest were left out.", maxReplyBytes>>20)
			return nil
		}
		l.addTool(definition)
	}
	if len(l.Tools) == known {
		l.emptyPages++
	}
	cursor := page["nextCursor"]
	if kind := cursor.Kind(); kind != '"' && kind != '0' {
		return nil
	}
	l.bytes += len(cursor)
	if l.cursors[string(cursor)] || l.emptyPages > maxEmptyPages || l.bytes > maxReplyBytes {
		if string(cursor) != `""` {
			l.addProblem("The list of tools may be incomplete, because the server's pages never end.")
		}
		return nil
	}
	l.cursors[string(cursor)] = true
	return cursor
}

func (l *listing) addTool(definition jsontext.Value) {
	tool, err := ParseTool([]byte(definition))
	switch {
	case err != nil:
		l.drop(text(members(definition)["name"]), err.Error())
	case l.names[tool.Name]:
		l.drop(tool.Name, "an earlier tool has the same name")
	case tool.badMirrors && l.Transport == Streamable:
		l.drop(tool.Name, "its x-mcp-header annotations are not valid")
	default:
		l.names[tool.Name] = true
		l.Tools = append(l.Tools, tool)
	}
}

func (l *listing) drop(name, reason string) {
	switch l.drops++; {
	case l.drops > maxDropsNamed:
	case name == "":
		l.addProblem("Tool number %d was left out: %s.", l.entries, reason)
	default:
		l.addProblem("The tool %+.64q was left out: %s.", name, reason)
	}
}

func (l *listing) addProblem(format string, args ...any) {
	l.Problems = append(l.Problems, fmt.Sprintf(format, args...))
}
