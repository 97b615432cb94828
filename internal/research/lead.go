package research

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/research/source"
)

// DeliveredLead is a lead that a job has delivered.
type DeliveredLead struct {
	ID    uuid.UUID `json:"id"`
	JobID uuid.UUID `json:"jobId"`
	source.Lead
	Feedback string `json:"feedback,omitzero" doc:"Why it has been excluded from its pipeline."`
	Note     string `json:"note,omitzero"`
}

func leadPlace(organizationID, leadID uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organizationID), Row: leadID, Field: "research_leads.record"}
}

// storeLeads stores each lead with its sealed record. For a candidate that was paid for and is not delivered, it stores
// only the fingerprint.
func (s *Service) storeLeads(ctx context.Context, tx *store.Tx, j *job, leads, undelivered []source.Candidate) error {
	rowOf := func(f fingerprint) db.CreateResearchLeadsParams {
		return db.CreateResearchLeadsParams{
			ID:             store.NewID(),
			OrganizationID: j.OrganizationID,
			JobID:          j.ID,
			ScopeID:        j.scope(),
			IdentityHash:   []byte(f.identity),
			AliasHash:      []byte(f.alias),
		}
	}
	var rows []db.CreateResearchLeadsParams
	for _, candidate := range leads {
		row := rowOf(j.fingerprintOf(asLead, candidate))
		row.Record = s.Vault.Seal(leadPlace(j.OrganizationID, row.ID), encode(candidate.Lead))
		rows = append(rows, row)
	}
	for _, candidate := range undelivered {
		rows = append(rows, rowOf(j.fingerprintOf(asPaid, candidate)))
	}
	if _, err := tx.CreateResearchLeads(ctx, rows); err != nil {
		return fmt.Errorf("store the leads: %w", err)
	}
	return nil
}

// withoutFeedback removes the leads that feedback has excluded from their pipeline.
func withoutFeedback(leads []DeliveredLead) []DeliveredLead {
	return slices.DeleteFunc(leads, func(lead DeliveredLead) bool { return lead.Feedback != "" })
}

func (s *Service) openLeads(rows []db.ResearchLead) ([]DeliveredLead, error) {
	leads := make([]DeliveredLead, len(rows))
	for i, row := range rows {
		lead, err := s.openLead(row)
		if err != nil {
			return nil, err
		}
		leads[i] = lead
	}
	return leads, nil
}

// openLead unseals a stored lead.
func (s *Service) openLead(row db.ResearchLead) (DeliveredLead, error) {
	record, err := s.Vault.Open(leadPlace(row.OrganizationID, row.ID), row.Record)
	if err != nil {
		return DeliveredLead{}, fmt.Errorf("open lead %s: %w", row.ID, err)
	}
	return DeliveredLead{
		ID:       row.ID,
		JobID:    row.JobID,
		Lead:     decode[source.Lead](record),
		Feedback: row.Feedback,
		Note:     row.Note,
	}, nil
}
