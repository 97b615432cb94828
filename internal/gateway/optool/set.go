// Package optool serves operations as MCP tools. Each operation says for itself whether it is one: see [op.Tool].
//
// A call goes through the same pipeline as a REST request, so it has the route's validation, permission, rate limit and
// audit. A refusal is a result, so that the model reads it.
package optool

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

const maxArguments = 1 << 20

// Profile is what differs between two sets of tools.
type Profile struct {
	Set op.ToolSet
	// Instructions are given to a client when it connects.
	Instructions string
	// UnknownTool words the refusal of a name that the set does not have.
	UnknownTool func(name string) string
	// EncodeOutput and EncodeRefusal make the structured content of a result.
	EncodeOutput  func(endpoint *op.Endpoint, output any) ([]byte, error)
	EncodeRefusal func(endpoint *op.Endpoint, actor op.Actor, refusal *fault.Error) []byte
}

// Set is the tools of one profile.
type Set struct {
	Profile
	pipeline *op.Pipeline
	index    func() index
}

// New returns a set that reads the pipeline when it is first used. So a feature can be built with the set, and register
// operations that belong to it afterwards.
func New(pipeline *op.Pipeline, profile Profile) *Set {
	return &Set{
		Profile:  profile,
		pipeline: pipeline,
		index:    sync.OnceValue(func() index { return buildIndex(pipeline, profile.Set) }),
	}
}

// Definitions are the tools as MCP lists them. The caller must not change them.
func (s *Set) Definitions() []mcp.Tool { return s.index().definitions }

// Endpoint is the operation behind a tool, or nil if the set has no tool of this name.
func (s *Set) Endpoint(name string) *op.Endpoint { return s.index().byName[name] }

// Call runs a tool. The name must be one that [Set.Endpoint] knows.
func (s *Set) Call(ctx context.Context, actor op.Actor, name string, arguments json.RawMessage) mcp.Result {
	endpoint := s.Endpoint(name)
	content, err := s.run(ctx, actor, endpoint, arguments)
	isError := err != nil
	if isError {
		content = s.EncodeRefusal(endpoint, actor, s.pipeline.Explain(ctx, endpoint.Name, err))
	}
	text, _ := rawjson.Marshal(string(content)) // Any string can be encoded.
	const layout = `{"content":[{"type":"text","text":%s}],"structuredContent":%s,"isError":%t}`
	return mcp.Result{Raw: fmt.Appendf(nil, layout, text, content, isError), IsError: isError}
}

func (s *Set) run(ctx context.Context, actor op.Actor, endpoint *op.Endpoint, arguments json.RawMessage) ([]byte, error) {
	if len(arguments) == 0 || string(arguments) == "null" {
		arguments = json.RawMessage("{}")
	}
	output, err := s.pipeline.Run(ctx, endpoint, actor, func() ([]byte, error) {
		// An upload is bounded by the limit on any tool call.
		if len(arguments) > maxArguments && !endpoint.Upload {
			return nil, fault.NewFrom(fault.TooLarge, i18n.Verbatim("The arguments are larger than the limit of 1 MiB."))
		}
		return arguments, nil
	})
	if err != nil {
		return nil, err
	}
	content, err := s.EncodeOutput(endpoint, output)
	if err != nil {
		return nil, fmt.Errorf("encode the output: %w", err)
	}
	if redact := endpoint.Tool.Redact; redact != nil {
		content = redact(content)
	}
	return content, nil
}
