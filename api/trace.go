package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"sluice/internal/core/telemetry"
)

// traceRequests starts a span for each request. The span is named by the route and not the path, which may hold a token.
func traceRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		ctx := telemetry.Within(r.Context(), r.Header.Get("Traceparent"))
		ctx, span := telemetry.Serving(ctx, r.Method, c.Path())
		isTraced := ctx != r.Context()
		if !isTraced {
			return next(c)
		}
		c.SetRequest(r.WithContext(ctx))
		if err := next(c); err != nil {
			c.Error(err)
		}
		failure := ""
		if status := c.Response().Status; status >= http.StatusInternalServerError {
			failure = http.StatusText(status)
		}
		span.End(failure)
		return nil
	}
}
