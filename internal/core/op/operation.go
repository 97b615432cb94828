// Package op lets a feature define an operation once, for REST, the MCP endpoints and the console alike. Every request
// goes through one pipeline: rate limit, authorize, validate, handle, audit.
//
// Read operation.go first, for how an operation is declared, and then pipeline.go, for how it runs.
package op

import (
	"context"
	"math"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/core/rawjson"
)

// Access is the kind of actor that an operation takes.
type Access string

// The kinds of access.
const (
	// AnyMember is a signed-in person, an API key or an OAuth grant.
	AnyMember Access = ""
	// Anyone needs no credential, and is rate-limited by address.
	Anyone Access = "anyone"
	// InPerson refuses API keys and OAuth grants.
	InPerson Access = "person"
	// DeploymentAdmin is a signed-in person who administers the deployment.
	DeploymentAdmin Access = "deployment_admin"
)

// Spec is what an operation states about itself.
type Spec struct {
	// Name is the operation's id in OpenAPI, and its action in the audit log.
	Name    string
	Summary string
	// Route is a method and a path under /api/v1. Input fields tagged path, query or header come from there.
	Route string
	// Status is the HTTP status of a success, if that is not 200.
	Status int
	Access Access
	// Needs lists permissions, and the actor must hold at least one of them. It is empty if any member may act.
	Needs []Permission
	// Rate is the rate limit that a request counts against.
	Rate RateClass
	// ReadOnly operations change nothing, and are audited only when they are forbidden.
	ReadOnly bool
	// OwnLog exempts an operation that keeps its own record from the audit log, except when it is forbidden.
	OwnLog bool
	// Upload marks an input that carries a file of up to MaxFile, as content or content_base64.
	Upload bool
	// Tool, if set, also offers the operation as an MCP tool.
	Tool *Tool
}

// Operation is a Spec with the types of its input and output. The input is one flat JSON object.
type Operation[In, Out any] Spec

// Allows reports whether the pipeline would admit the actor, so that a page offers only what they may do.
func (o Operation[In, Out]) Allows(actor Actor) bool { return authorize(Spec(o), actor) == nil }

// Endpoint is an operation with its handler, as an adapter that knows no types sees it.
type Endpoint struct {
	Spec
	In, Out reflect.Type
	// Schema describes the whole input.
	Schema *huma.Schema
	// handle validates and decodes the input, and calls the handler.
	handle func(ctx context.Context, r *Request, input []byte) (any, error)
	// typed is the handler as it was registered.
	typed any
}

// Handle registers the handler of an operation.
func Handle[In, Out any](p *Pipeline, o Operation[In, Out], handler func(context.Context, *Request, In) (Out, error)) {
	inputType := reflect.TypeFor[In]()
	endpoint := &Endpoint{
		Spec:   Spec(o),
		In:     inputType,
		Out:    reflect.TypeFor[Out](),
		Schema: huma.SchemaFromType(p.Schemas, inputType),
		typed:  handler,
	}
	endpoint.handle = func(ctx context.Context, r *Request, input []byte) (any, error) {
		if o.Upload {
			if err := CheckUpload(input); err != nil {
				return nil, err
			}
		}
		var in In
		if err := p.Decode(endpoint.Schema, input, &in); err != nil {
			return nil, err
		}
		return handler(ctx, r, in)
	}
	if p.byName[o.Name] != nil {
		panic("op: two operations are named " + o.Name)
	}
	if p.toolsListed.Load() {
		panic("op: " + o.Name + " is registered after the tools were listed")
	}
	p.byName[o.Name] = endpoint
	p.Endpoints = append(p.Endpoints, endpoint)
}

// Invoke runs an operation for a caller that has its input as a Go value. Its error is always a *fault.Error.
func Invoke[In, Out any](ctx context.Context, p *Pipeline, o Operation[In, Out], actor Actor, in In) (Out, error) {
	return runTyped[Out](ctx, p, p.byName[o.Name], actor, in)
}

func runTyped[Out, In any](ctx context.Context, p *Pipeline, endpoint *Endpoint, actor Actor, in In) (Out, error) {
	out, err := p.Run(ctx, endpoint, actor, func() ([]byte, error) { return rawjson.Marshal(in) })
	typed, _ := out.(Out) // After an error, out is nil and typed is the zero value.
	return typed, err
}

// paged is a pointer to an input that embeds a Page.
type paged[In any] interface {
	*In
	page() *Page
}

func (p *Page) page() *Page { return p }

// InvokeWhole is Invoke for a whole list, which it reads as one page that is longer than a request may ask for. Read
// page by page, a long list would use up the actor's rate limit, and its rows would be sorted again for each page.
func InvokeWhole[In, Out any, P paged[In]](
	ctx context.Context, p *Pipeline, o Operation[In, Out], actor Actor, in In,
) (Out, error) {
	// This copy of the endpoint skips the validation, which would refuse such a page.
	unlimited := *p.byName[o.Name]
	handler := unlimited.typed.(func(context.Context, *Request, In) (Out, error))
	unlimited.handle = func(ctx context.Context, r *Request, _ []byte) (any, error) {
		page := P(&in).page()
		*page = Page{Limit: math.MaxInt32}
		return handler(ctx, r, in)
	}
	return runTyped[Out](ctx, p, &unlimited, actor, in)
}

// InvokeAll is InvokeWhole for a list that takes nothing but its page.
func InvokeAll[T any](ctx context.Context, p *Pipeline, o Operation[Page, List[T]], actor Actor) ([]T, error) {
	list, err := InvokeWhole(ctx, p, o, actor, Page{})
	return list.Items, err
}
