package research

import (
	"cmp"
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/research/source"
)

// SampleSize is how many leads a sample asks for if it does not say.
const SampleSize = 5

// PipelineSample is the input of RunSample.
type PipelineSample struct {
	ByPipeline
	Spending
	MaxResults int32 `json:"maxResults,omitzero" minimum:"1" maximum:"25" default:"5" doc:"No more than the policy's own are asked for."`
}

// The operations on samples.
var (
	RunSample = op.Operation[PipelineSample, StartedSearch]{
		Name:  "run_pipeline_sample",
		Route: "POST /research/pipelines/{id}/sample",
		Needs: needs(PipelinesWrite),
		Rate:  ToolRate,
		Summary: "Run a pipeline's saved policy once for a few leads, which spends credits as a search does. " +
			"It approves nothing, and the pipeline will not deliver those leads again.",
		Tool: &op.Tool{Set: toolSet, OpenWorld: true, Idempotent: true},
	}
	ReadSample = op.Operation[ByPipeline, SearchStatus]{
		Name:     "read_pipeline_sample",
		Route:    "GET /research/pipelines/{id}/sample",
		Needs:    needs(PipelinesRead),
		Rate:     ToolRate,
		ReadOnly: true,
		Summary:  "Read a pipeline's latest sample as a search is read, without the leads that have feedback.",
		Tool:     &op.Tool{Set: toolSet},
	}
)

func (s *Service) runSample(ctx context.Context, r *op.Request, in PipelineSample) (StartedSearch, error) {
	// The input is normalized before it is hashed, so that a retry which spells it differently finds the same job.
	in.PipelineID = parseID(in.PipelineID).String()
	in.MaxResults = cmp.Or(in.MaxResults, SampleSize)

	return s.startOnce(ctx, r, in.Spending, in, func(tx *store.Tx) (jobRequest, error) {
		pipeline, err := lockPipeline(ctx, tx, r.Actor, in.ByPipeline)
		if err != nil {
			return jobRequest{}, err
		}
		openJob, err := openJobOf(ctx, tx, pipeline.ID)
		if err != nil {
			return jobRequest{}, err
		}
		if openJob != nil {
			return jobRequest{}, fault.New(fault.Conflict, "research.search_under_way")
		}
		criteria := decode[source.Criteria](pipeline.Policy)
		criteria.MaxResults = min(criteria.MaxResults, in.MaxResults)
		return jobRequest{kind: Sample, criteria: criteria, pipelineID: &pipeline.ID}, nil
	})
}

func (s *Service) readSample(ctx context.Context, r *op.Request, in ByPipeline) (SearchStatus, error) {
	pipeline, err := s.findPipeline(ctx, r.Actor, in)
	if err != nil {
		return SearchStatus{}, err
	}
	samples, err := s.DB.ListResearchJobs(ctx, db.ListResearchJobsParams{
		OrganizationID: pipeline.OrganizationID,
		UserID:         pipeline.UserID,
		PipelineID:     &pipeline.ID,
		Kind:           Sample,
		Before:         uuid.Max,
		PageSize:       1,
	})
	if err != nil {
		return SearchStatus{}, fmt.Errorf("find the latest sample: %w", err)
	}
	if len(samples) == 0 {
		return SearchStatus{}, fault.New(fault.NotFound, "research.no_sample_yet")
	}
	status, err := s.statusOf(ctx, samples[0])
	if err != nil {
		return SearchStatus{}, err
	}
	if result := status.Job.Result; result != nil {
		result.Leads = withoutFeedback(result.Leads)
	}
	return status, nil
}
