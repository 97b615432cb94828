package research

import (
	"cmp"
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// PipelineLeads is the input of ReadLeads.
type PipelineLeads struct {
	ByPipeline
	op.Cursor
	Show string `json:"show,omitzero" query:"show" enum:"kept,excluded" default:"kept" doc:"excluded is those that have feedback."`
}

// LeadFeedback is the input of RecordFeedback.
type LeadFeedback struct {
	ByPipeline
	LeadID   string `json:"leadId" maxLength:"200"`
	Feedback string `json:"feedback,omitzero" enum:"not_a_fit,already_known,wrong_data,do_not_contact" default:"not_a_fit"`
	Note     string `json:"note,omitzero" maxLength:"1000"`
}

// The operations on a pipeline's leads.
var (
	ReadLeads = op.Operation[PipelineLeads, op.Log[DeliveredLead]]{
		Name:     "read_pipeline_leads",
		Route:    "GET /research/pipelines/{id}/leads",
		Needs:    needs(PipelinesRead),
		Rate:     ToolRate,
		ReadOnly: true,
		Summary:  "Read the leads that a pipeline's runs and samples have delivered, newest first. This costs no credits.",
		Tool:     &op.Tool{Set: toolSet},
	}
	RecordFeedback = op.Operation[LeadFeedback, DeliveredLead]{
		Name:  "record_pipeline_feedback",
		Route: "POST /research/pipelines/{id}/feedback",
		Needs: needs(PipelinesWrite),
		Rate:  ToolRate,
		Summary: "Exclude a lead from a pipeline for good, and say why. " +
			"This refunds nothing, and leaves the approval as it is.",
		Tool: &op.Tool{Set: toolSet, Idempotent: true, Destructive: true},
	}
)

// pipelineLeads returns a page of a pipeline's leads, newest first.
func (s *Service) pipelineLeads(ctx context.Context, page db.ResearchLeadsOfPipelineParams) ([]DeliveredLead, error) {
	rows, err := s.DB.ResearchLeadsOfPipeline(ctx, page)
	if err != nil {
		return nil, fmt.Errorf("list the pipeline's leads: %w", err)
	}
	return s.openLeads(rows)
}

func (s *Service) readLeads(ctx context.Context, r *op.Request, in PipelineLeads) (op.Log[DeliveredLead], error) {
	pipeline, err := s.findPipeline(ctx, r.Actor, in.ByPipeline)
	if err != nil {
		return op.Log[DeliveredLead]{}, err
	}
	leads, err := s.pipelineLeads(ctx, db.ResearchLeadsOfPipelineParams{
		PipelineID: pipeline.ID,
		Excluded:   in.Show == "excluded",
		Before:     in.Before(),
		PageSize:   in.Fetch(),
	})
	if err != nil {
		return op.Log[DeliveredLead]{}, err
	}
	return op.NewLog(in.Cursor, leads, func(lead DeliveredLead) uuid.UUID { return lead.ID }), nil
}

func (s *Service) recordFeedback(ctx context.Context, r *op.Request, in LeadFeedback) (DeliveredLead, error) {
	pipeline, err := s.findPipeline(ctx, r.Actor, in.ByPipeline)
	if err != nil {
		return DeliveredLead{}, err
	}
	var lead DeliveredLead
	err = r.Commit(ctx, func(tx *store.Tx) error {
		row, err := tx.GiveLeadFeedback(ctx, db.GiveLeadFeedbackParams{
			ID:         parseID(in.LeadID),
			PipelineID: pipeline.ID,
			Feedback:   cmp.Or(in.Feedback, "not_a_fit"),
			Note:       op.TrimPasted(in.Note),
		})
		if err != nil {
			return store.OrMissing(err, "lead")
		}
		r.About(row.ID, "a lead of %s: %s", pipeline.Name, row.Feedback)
		lead, err = s.openLead(row)
		return err
	})
	return lead, err
}
