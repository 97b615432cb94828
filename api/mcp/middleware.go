package mcp

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// newEra is the first revision without initialize. Revisions are dates, and sort as text.
	newEra = "2026-07-28"
	// codeRefused is in the range that JSON-RPC leaves to servers.
	codeRefused = -32000
)

// answerFunc answers a message. It returns a nil result for one that it leaves to the SDK.
type answerFunc func(context.Context, *clientRequest, mcp.Request) (*result, error)

// amendFunc may edit the SDK's own result.
type amendFunc func(context.Context, *clientRequest, mcp.Result) error

// intercept puts Sluice's handling in front of the SDK's.
func (g *Gateway) intercept(answer answerFunc, amend amendFunc) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (result mcp.Result, err error) {
			// The SDK runs this on a goroutine of its own, where a panic would end the process.
			defer func() {
				if cause := recover(); cause != nil {
					result = nil
					err = g.protocolError(ctx, method, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
				}
			}()
			req, _ := ctx.Value(requestContextKey{}).(*clientRequest)
			ctx, req, answered := req.beginMessage(ctx)
			defer answered()

			own, err := answer(ctx, req, request)
			if err != nil {
				return nil, g.protocolError(ctx, method, err)
			}
			if own != nil {
				return own, nil
			}
			result, err = next(ctx, method, request)
			if err != nil {
				return nil, err
			}
			if err := amend(ctx, req, result); err != nil {
				return nil, g.protocolError(ctx, method, err)
			}
			return result, nil
		}
	}
}

// protocolError turns any error into a JSON-RPC error that the client may be told.
func (g *Gateway) protocolError(ctx context.Context, method string, err error) *jsonrpc.Error {
	if rpcError, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return rpcError
	}
	return &jsonrpc.Error{Code: codeRefused, Message: g.Pipeline.Explain(ctx, method, err).Message.String()}
}

func invalidParams(why string) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: why}
}
