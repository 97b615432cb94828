package temporal

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	commonpb "go.temporal.io/api/common/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"
)

const (
	namespace    = "default"
	retention    = 7 * 24 * time.Hour
	readyTimeout = time.Minute
)

// ensureNamespace registers the namespace if need be, and waits until workflows can be started in it.
func ensureNamespace(ctx context.Context, frontend netip.AddrPort) error {
	conn, err := grpc.NewClient(frontend.String(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return fmt.Errorf("connect to Temporal: %w", err)
	}
	defer conn.Close()
	client := workflowservice.NewWorkflowServiceClient(conn)

	ctx, cancel := context.WithTimeout(ctx, readyTimeout)
	defer cancel()
	for {
		if err = register(ctx, client); err == nil {
			if err = probe(ctx, client); err == nil {
				return nil
			}
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("wait for Temporal's namespace %q: %w", namespace, err)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func register(ctx context.Context, client workflowservice.WorkflowServiceClient) error {
	_, err := client.RegisterNamespace(ctx, &workflowservice.RegisterNamespaceRequest{
		Namespace:                        namespace,
		WorkflowExecutionRetentionPeriod: durationpb.New(retention),
	})
	if status.Code(err) == codes.AlreadyExists {
		return nil
	}
	return err
}

// probe asks for a workflow that does not exist. Only a history service that owns its shard and knows the namespace
// can say so.
func probe(ctx context.Context, client workflowservice.WorkflowServiceClient) error {
	_, err := client.DescribeWorkflowExecution(ctx, &workflowservice.DescribeWorkflowExecutionRequest{
		Namespace: namespace,
		Execution: &commonpb.WorkflowExecution{WorkflowId: "sluice-engine/probe"},
	})
	if _, absent := errors.AsType[*serviceerror.NotFound](serviceerror.FromStatus(status.Convert(err))); absent {
		return nil
	}
	return err
}
