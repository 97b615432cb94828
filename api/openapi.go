package api

import (
	"cmp"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"sluice/api/authn"
	"sluice/api/wire"
	"sluice/internal/core/op"
)

// describe makes the OpenAPI document. Each operation also states x-permissions, of which the caller needs one, and
// x-access, where it is not for every member.
func describe(routes []route, cfg Config) *huma.OpenAPI {
	document := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info: &huma.Info{
			Title: "Sluice", Version: cfg.Version, Description: "A durable MCP gateway.",
			License: &huma.License{Name: "Apache-2.0", Identifier: "Apache-2.0"},
		},
		Servers: []*huma.Server{{URL: cfg.PublicURL.String() + restPrefix}},
		Components: &huma.Components{
			Schemas: cfg.Pipeline.Schemas,
			SecuritySchemes: map[string]*huma.SecurityScheme{
				"apiKey":  {Type: "http", Scheme: "bearer"},
				"session": {Type: "apiKey", In: "cookie", Name: authn.CookieName},
			},
		},
	}
	for _, r := range routes {
		document.AddOperation(r.operation(cfg.Pipeline.Schemas))
	}
	return document
}

func (r route) operation(schemas huma.Registry) *huma.Operation {
	tag, _, _ := strings.Cut(r.path[1:], "/")
	o := &huma.Operation{
		OperationID: r.Name, Method: r.method, Path: r.path, Summary: r.Summary, Tags: []string{tag},
		Extensions: map[string]any{"x-permissions": append([]op.Permission{}, r.Needs...)},
		Responses:  r.responses(schemas),
	}
	switch r.Access {
	case op.Anyone:
		o.Security = []map[string][]string{{}}
	case op.AnyMember:
		o.Security = []map[string][]string{{"session": {}}, {"apiKey": {}}}
	default:
		o.Security = []map[string][]string{{"session": {}}}
	}
	if r.Access != op.AnyMember {
		o.Extensions["x-access"] = r.Access
	}

	body := *r.Schema
	body.Properties, body.Required = maps.Clone(body.Properties), slices.Clone(body.Required)
	for _, p := range r.parameters {
		o.Parameters = append(o.Parameters, &huma.Param{
			Name: p.name, In: p.in, Required: p.in == "path", Description: p.schema.Description, Schema: p.schema,
		})
		delete(body.Properties, p.field)
		body.Required = slices.DeleteFunc(body.Required, func(field string) bool { return field == p.field })
	}
	if r.hasBody() {
		o.RequestBody = &huma.RequestBody{Required: len(body.Required) > 0, Content: jsonContent(&body)}
	}
	if r.Upload {
		o.RequestBody.Content[formType] = formContent(&body)
	}
	return o
}

func (r route) responses(schemas huma.Registry) map[string]*huma.Response {
	responses := map[string]*huma.Response{
		"default": {Description: "A refusal", Content: jsonContent(schemas.Schema(reflect.TypeFor[wire.ErrorReply](), true, ""))},
	}
	statuses := []int{cmp.Or(r.Status, http.StatusOK)}
	if r.Out.Implements(reflect.TypeFor[op.Deferred]()) {
		statuses = append(statuses, http.StatusAccepted)
	}
	for _, status := range statuses {
		response := &huma.Response{Description: http.StatusText(status)}
		if r.Out == reflect.TypeFor[op.Download]() {
			response.Content = map[string]*huma.MediaType{"*/*": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}}
		} else if status != http.StatusNoContent {
			response.Content = jsonContent(schemas.Schema(r.Out, true, ""))
		}
		responses[strconv.Itoa(status)] = response
	}
	return responses
}

func jsonContent(schema *huma.Schema) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{"application/json": {Schema: schema}}
}
