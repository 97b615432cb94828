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

// buildOpenAPI makes the OpenAPI document. Each operation has two extensions: x-permissions lists the permissions of
// which the caller needs one, and x-access says who may call it, unless that is any member.
func buildOpenAPI(routes []route, cfg Config) *huma.OpenAPI {
	document := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info: &huma.Info{
			Title:       "Sluice",
			Version:     cfg.Version,
			Description: "A durable MCP gateway.",
			License:     &huma.License{Name: "Apache-2.0", Identifier: "Apache-2.0"},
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
	operation := &huma.Operation{
		OperationID: r.Name,
		Method:      r.method,
		Path:        r.path,
		Summary:     r.Summary,
		Tags:        []string{tag},
		Extensions:  map[string]any{"x-permissions": append([]op.Permission{}, r.Needs...)},
		Responses:   r.responses(schemas),
		Security:    securityFor(r.Access),
	}
	if r.Access != op.AnyMember {
		operation.Extensions["x-access"] = r.Access
	}
	for _, p := range r.parameters {
		operation.Parameters = append(operation.Parameters, &huma.Param{
			Name:        p.name,
			In:          p.in,
			Required:    p.in == "path",
			Description: p.schema.Description,
			Schema:      p.schema,
		})
	}

	body := r.bodySchema()
	if r.hasBody() {
		operation.RequestBody = &huma.RequestBody{Required: len(body.Required) > 0, Content: jsonContent(body)}
	}
	if r.Upload {
		operation.RequestBody.Content[multipartForm] = formContent(body)
	}
	return operation
}

// securityFor lists the credentials that an operation accepts. An empty requirement means that it needs none.
func securityFor(access op.Access) []map[string][]string {
	switch access {
	case op.Anyone:
		return []map[string][]string{{}}
	case op.AnyMember:
		return []map[string][]string{{"session": {}}, {"apiKey": {}}}
	default:
		return []map[string][]string{{"session": {}}}
	}
}

// bodySchema is the schema of the operation's input, without the fields that travel as parameters.
func (r route) bodySchema() *huma.Schema {
	body := *r.Schema
	body.Properties = maps.Clone(body.Properties)
	body.Required = slices.Clone(body.Required)
	for _, p := range r.parameters {
		delete(body.Properties, p.field)
		body.Required = slices.DeleteFunc(body.Required, func(field string) bool { return field == p.field })
	}
	return &body
}

func (r route) responses(schemas huma.Registry) map[string]*huma.Response {
	errorSchema := schemas.Schema(reflect.TypeFor[wire.ErrorReply](), true, "")
	responses := map[string]*huma.Response{
		"default": {Description: "A refusal", Content: jsonContent(errorSchema)},
	}
	statuses := []int{cmp.Or(r.Status, http.StatusOK)}
	if r.Out.Implements(reflect.TypeFor[op.Deferred]()) {
		statuses = append(statuses, http.StatusAccepted)
	}
	for _, status := range statuses {
		response := &huma.Response{Description: http.StatusText(status)}
		if r.Out == reflect.TypeFor[op.Download]() {
			response.Content = map[string]*huma.MediaType{"*/*": {Schema: fileSchema()}}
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

func fileSchema() *huma.Schema { return &huma.Schema{Type: huma.TypeString, Format: "binary"} }
