package telemetry

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
)

const flushTimeout = 5 * time.Second

// ExportTraces sends spans to the collector that OpenTelemetry's environment variables name. Without one it does
// nothing. Calling stop flushes the remaining spans.
func ExportTraces(ctx context.Context, version string, log *slog.Logger) (stop func(), _ error) {
	hasCollector := os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT") != "" || os.Getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") != ""
	if !hasCollector {
		return func() {}, nil
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) {
		log.Warn("traces could not be exported", "error", err)
	}))
	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return nil, fmt.Errorf("create the trace exporter: %w", err)
	}
	service, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "sluice"), attribute.String("service.version", version)),
		resource.WithFromEnv())
	if err != nil {
		return nil, fmt.Errorf("describe the traced service: %w", err)
	}
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(service))
	tracer = provider.Tracer("sluice")

	return func() {
		flushCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		if err := provider.Shutdown(flushCtx); err != nil {
			otel.Handle(err)
		}
	}, nil
}

// tracer is nil unless traces are exported. It is set before any request is served.
var tracer trace.Tracer

// Span is a step of a trace. The zero value does nothing, and is used while traces are not exported.
type Span struct{ span trace.Span }

// Serving starts the span of a request that came in.
func Serving(ctx context.Context, method, route string) (context.Context, Span) {
	if tracer == nil {
		return ctx, Span{}
	}
	return startSpan(ctx, method+" "+route, trace.SpanKindServer,
		attribute.String("http.request.method", method),
		attribute.String("http.route", route))
}

// Sending starts the span of a tool call that goes out.
func Sending(ctx context.Context, tool, host string) (context.Context, Span) {
	if tracer == nil {
		return ctx, Span{}
	}
	return startSpan(ctx, "tools/call "+tool, trace.SpanKindClient,
		attribute.String("mcp.method.name", "tools/call"),
		attribute.String("gen_ai.tool.name", tool),
		attribute.String("server.address", host))
}

func startSpan(
	ctx context.Context, name string, kind trace.SpanKind, attributes ...attribute.KeyValue,
) (context.Context, Span) {
	ctx, span := tracer.Start(ctx, name, trace.WithSpanKind(kind), trace.WithAttributes(attributes...))
	return ctx, Span{span}
}

// End ends the span. failure is a short code for what went wrong, and is empty on success.
func (s Span) End(failure string) {
	if s.span == nil {
		return
	}
	if failure != "" {
		s.span.SetStatus(codes.Error, failure)
	}
	s.span.End()
}

// Within continues the trace that a traceparent names. One that is empty or malformed changes nothing.
func Within(ctx context.Context, traceparent string) context.Context {
	if traceparent == "" {
		return ctx
	}
	return propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{"traceparent": traceparent})
}

// Traceparent names the current span, and is empty outside a trace.
func Traceparent(ctx context.Context) string {
	if !trace.SpanContextFromContext(ctx).IsValid() {
		return ""
	}
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, carrier)
	return carrier["traceparent"]
}
