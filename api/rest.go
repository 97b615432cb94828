package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"sluice/api/authn"
	"sluice/api/wire"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/inflight"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

const restPrefix = "/api/v1"

// route is an operation as REST serves it.
type route struct {
	*op.Endpoint
	method, path string
	parameters   []parameter
}

// parameter is a field of the input that travels outside the body.
type parameter struct {
	field    string
	in, name string
	schema   *huma.Schema
}

func newRoute(e *op.Endpoint) route {
	r := route{Endpoint: e}
	r.method, r.path, _ = strings.Cut(e.Route, " ")
	for _, f := range reflect.VisibleFields(e.In) {
		field, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		for _, in := range []string{"path", "query", "header"} {
			if name := f.Tag.Get(in); name != "" {
				r.parameters = append(r.parameters, parameter{field: field, in: in, name: name, schema: e.Schema.Properties[field]})
			}
		}
	}
	return r
}

func (r route) hasBody() bool { return r.method != http.MethodGet && r.method != http.MethodDelete }

var pathParameter = regexp.MustCompile(`\{(\w+)\}`)

func mountREST(e *echo.Echo, cfg Config) error {
	routes := op.Map(cfg.Pipeline.Endpoints, newRoute)
	for _, r := range routes {
		e.Add(r.method, restPrefix+pathParameter.ReplaceAllString(r.path, ":$1"), r.handler(cfg.Pipeline, cfg.Auth, cfg.Budgets.Replies))
	}
	e.RouteNotFound("/api/*", echo.NotFoundHandler)
	e.RouteNotFound("/.well-known/*", echo.NotFoundHandler)
	e.RouteNotFound("/mcp/*", echo.NotFoundHandler)
	document, err := json.Marshal(describe(routes, cfg))
	e.GET(restPrefix+"/openapi.json", func(c echo.Context) error { return c.JSONBlob(http.StatusOK, document) })
	return err
}

func (r route) handler(p *op.Pipeline, auth *authn.Authenticator, replies *inflight.Budget) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx := c.Request().Context()
		actor, err := auth.Actor(c.Request())
		if err != nil {
			return p.RefuseEarly(ctx, r.Spec, actor, err)
		}
		run := func() (any, error) {
			return p.Run(ctx, r.Endpoint, actor, func() ([]byte, error) { return r.input(c) })
		}
		out, err := run()
		if err != nil {
			return err
		}
		if file, ok := out.(op.Download); ok {
			return r.download(c, p, file)
		}
		auth.Remember(c.Response(), out)
		status := cmp.Or(r.Status, http.StatusOK)
		if work, ok := out.(op.Deferred); ok && work.Pending() {
			status = http.StatusAccepted
		}
		if status == http.StatusNoContent {
			return c.NoContent(status)
		}
		if r.method != http.MethodGet {
			return wire.JSON(c.Response(), status, out)
		}
		body, err := encodeWithinBudget(ctx, replies, out, run)
		if err != nil {
			return err
		}
		wire.Encoded(c.Response(), status, body)
		return nil
	}
}

// encodeWithinBudget encodes what a GET has read, and counts it until the client has it. The size of a page of approvals
// or of a transcript is known only now. If such a reply has no room, it is dropped, and read again when there is room.
func encodeWithinBudget(ctx context.Context, replies *inflight.Budget, out any, readAgain func() (any, error)) ([]byte, error) {
	body, err := rawjson.Marshal(out)
	if err != nil {
		return nil, err
	}
	account := replies.Join(ctx)
	defer account.Close()
	// A call's result was counted before it was loaded.
	uncounted := int64(len(body)) - account.Held()
	if uncounted <= inflight.Free || account.TryTake(uncounted) {
		return body, nil
	}
	if err := account.Take(ctx, uncounted); err != nil {
		return nil, err
	}
	current, err := readAgain()
	if err != nil {
		return nil, err
	}
	return rawjson.Marshal(current)
}

// input gathers the body and the parameters into the one object that an operation takes.
func (r route) input(c echo.Context) ([]byte, error) {
	fields, err := r.body(c.Request())
	if err != nil {
		return nil, err
	}
	for _, p := range r.parameters {
		if _, misplaced := fields[p.field]; misplaced {
			return nil, fault.InvalidFrom(p.field, i18n.Verbatimf("This belongs in the %s, as %s, not in the body.", p.in, p.name))
		}
		value, err := p.read(c)
		if err != nil {
			return nil, err
		}
		if value != nil {
			fields[p.field] = value
		}
	}
	return rawjson.Marshal(fields)
}

func (r route) body(request *http.Request) (map[string]json.RawMessage, error) {
	fields := map[string]json.RawMessage{}
	if !r.hasBody() {
		return fields, nil
	}
	limit := int64(wire.MaxOperation)
	switch {
	case r.Access == op.Anyone:
		limit = wire.MaxUncounted
	case r.Rate == op.ToolCalls:
		limit = wire.MaxToolCall
	case r.Rate == op.Research:
		limit = wire.MaxResearch
	case r.Upload:
		limit = wire.MaxUpload
	}
	body, refusal := wire.Body(request, limit)
	switch boundary := formBoundary(request); {
	case refusal != nil && r.Upload && refusal.Code == fault.TooLarge:
		return nil, op.FileTooLarge()
	case refusal != nil:
		return nil, refusal
	case r.Upload && boundary != "":
		return r.formFields(body, boundary)
	case r.Upload:
		if err := op.CheckUpload(body); err != nil {
			return nil, err
		}
	}
	if len(bytes.TrimSpace(body)) == 0 {
		return fields, nil
	}
	if err := op.CheckJSON(body); err != nil {
		return nil, err
	}
	if !rawjson.IsObject(body) {
		return nil, fault.NewFrom(fault.InvalidInput, i18n.Verbatim("The request must be a JSON object."))
	}
	return fields, rawjson.Unmarshal(body, &fields)
}

// read returns the parameter as JSON, or nil if it was not given.
func (p parameter) read(c echo.Context) (json.RawMessage, error) {
	var text string
	switch p.in {
	case "path":
		if text = wire.PathValue(c, p.name); p.name == "id" && uuid.Validate(text) != nil {
			return nil, fault.NewFrom(fault.NotFound, i18n.Verbatim("Nothing has this id."))
		}
	case "query":
		text = strings.TrimSpace(c.QueryParam(p.name))
	default:
		text = c.Request().Header.Get(p.name)
	}
	switch {
	case text == "":
		return nil, nil
	case !utf8.ValidString(text):
		return nil, fault.InvalidFrom(p.name, i18n.Verbatim("This is not text in UTF-8."))
	case p.schema.Type != huma.TypeInteger:
		return rawjson.Marshal(text)
	}
	number, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return nil, fault.InvalidFrom(p.name, i18n.Verbatim("This must be a whole number below 2,147,483,648."))
	}
	return rawjson.Marshal(number)
}
