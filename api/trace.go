package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"sluice/internal/core/telemetry"
)

// traced names a span by its route, since a path may hold a token.
func traced(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		ctx, span := telemetry.Serving(telemetry.Within(r.Context(), r.Header.Get("Traceparent")), r.Method, c.Path())
		if ctx == r.Context() {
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
