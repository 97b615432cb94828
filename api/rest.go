package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"sluice/api/authn"
	"sluice/api/wire"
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

// parameter is a field of an operation's input that travels outside the body.
type parameter struct {
	// field is its name in the input's JSON.
	field string
	// in is "path", "query" or "header", and name is its name there.
	in     string
	name   string
	schema *huma.Schema
}

func newRoute(e *op.Endpoint) route {
	r := route{Endpoint: e}
	r.method, r.path, _ = strings.Cut(e.Route, " ")
	for _, f := range reflect.VisibleFields(e.In) {
		field, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		for _, in := range []string{"path", "query", "header"} {
			name := f.Tag.Get(in)
			if name == "" {
				continue
			}
			schema := e.Schema.Properties[field]
			r.parameters = append(r.parameters, parameter{field: field, in: in, name: name, schema: schema})
		}
	}
	return r
}

func (r route) hasBody() bool { return r.method != http.MethodGet && r.method != http.MethodDelete }

var pathParameter = regexp.MustCompile(`\{(\w+)\}`)

func mountREST(e *echo.Echo, cfg Config) error {
	routes := op.Map(cfg.Pipeline.Endpoints, newRoute)
	for _, r := range routes {
		echoPath := restPrefix + pathParameter.ReplaceAllString(r.path, ":$1")
		e.Add(r.method, echoPath, r.handler(cfg.Pipeline, cfg.Auth, cfg.Budgets.Replies))
	}
	// Programs call these paths, so an unknown one gets a refusal in JSON and not the console's page.
	e.RouteNotFound("/api/*", echo.NotFoundHandler)
	e.RouteNotFound("/.well-known/*", echo.NotFoundHandler)
	e.RouteNotFound("/mcp/*", echo.NotFoundHandler)

	document, err := json.Marshal(buildOpenAPI(routes, cfg))
	if err != nil {
		return fmt.Errorf("encode the OpenAPI document: %w", err)
	}
	e.GET(restPrefix+"/openapi.json", func(c echo.Context) error { return c.JSONBlob(http.StatusOK, document) })
	return nil
}

func (r route) handler(pipeline *op.Pipeline, auth *authn.Authenticator, replies *inflight.Budget) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx := c.Request().Context()
		actor, err := auth.Actor(c.Request())
		if err != nil {
			return pipeline.RefuseEarly(ctx, r.Spec, actor, err)
		}
		run := func() (any, error) {
			return pipeline.Run(ctx, r.Endpoint, actor, func() ([]byte, error) { return r.readInput(c) })
		}
		out, err := run()
		if err != nil {
			return err
		}
		if file, ok := out.(op.Download); ok {
			return r.download(c, pipeline, file)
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

// encodeWithinBudget encodes the output of a GET, and counts it against the budget until the client has received it. The
// size of a page of approvals or of a transcript is known only after encoding. If there is no room for the reply, it is
// dropped from memory, and read again once there is room.
func encodeWithinBudget(
	ctx context.Context, replies *inflight.Budget, out any, readAgain func() (any, error),
) ([]byte, error) {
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
