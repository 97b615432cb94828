package research

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/op"
	"sluice/internal/prospect"
	"sluice/internal/store"
	"sluice/internal/vault"
)

// DeliveredLead is a lead that a job has delivered.
type DeliveredLead struct {
	ID    uuid.UUID `json:"id"`
	JobID uuid.UUID `json:"jobId"`
	prospect.Lead
	Feedback string `json:"feedback,omitzero" doc:"Why it has been excluded from its pipeline."`
	Note     string `json:"note,omitzero"`
}

// scope is what a lead is delivered once within.
func (j *job) scope() uuid.UUID { return *cmp.Or(j.PipelineID, &j.ID) }

// hashes differ from scope to scope, so that what is kept of a deleted lead cannot be matched with another's.
func (j *job) hashes(c prospect.Candidate) (identity, alias []byte) {
	hash := func(key string) []byte {
		sum := sha256.Sum256([]byte(j.scope().String() + key))
		return sum[:]
	}
	return hash(c.Identity), hash(cmp.Or(c.Alias, c.Identity))
}

// sift counts candidates until the job has enough or may look at no more, and returns those to deliver.
func (j *job) sift(ctx context.Context, q *store.Queries, candidates []prospect.Candidate) (fit []prospect.Candidate, _ error) {
	var hashes [][]byte
	for _, c := range candidates {
		identity, alias := j.hashes(c)
		hashes = append(hashes, identity, alias)
	}
	rows, err := q.KnownResearchLeads(ctx, j.scope(), hashes)
	if err != nil {
		return nil, err
	}
	known := map[string]bool{}
	for _, row := range rows {
		known[string(row.IdentityHash)], known[string(row.AliasHash)] = true, true
	}
	for i, c := range candidates {
		switch identity, alias := string(hashes[2*i]), string(hashes[2*i+1]); {
		case j.Delivered >= j.criteria.MaxResults, j.allowanceIsSpent():
			return fit, nil
		case known[identity], known[alias]:
			j.Duplicates++
		case c.Verdict == prospect.HeldOut:
			j.HeldOut++
		case c.Verdict == prospect.Filtered:
			j.Filtered++
		default:
			j.Delivered++
			fit, known[identity], known[alias] = append(fit, c), true, true
		}
	}
	return fit, nil
}

func leadPlace(organization, id uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: id, Field: "research_leads.record"}
}

func (s *Service) deliver(ctx context.Context, tx *store.Tx, j *job, leads []prospect.Candidate) error {
	_, err := tx.CreateResearchLeads(ctx, op.Map(leads, func(c prospect.Candidate) store.CreateResearchLeadsParams {
		row := store.CreateResearchLeadsParams{ID: store.NewID(), OrganizationID: j.OrganizationID, JobID: j.ID, ScopeID: j.scope()}
		row.IdentityHash, row.AliasHash = j.hashes(c)
		row.Record = s.Vault.Seal(leadPlace(j.OrganizationID, row.ID), encode(c.Lead))
		return row
	}))
	return err
}

func (s *Service) openLeads(rows []store.ResearchLead) ([]DeliveredLead, error) {
	leads := make([]DeliveredLead, len(rows))
	for i, row := range rows {
		record, err := s.Vault.Open(leadPlace(row.OrganizationID, row.ID), row.Record)
		if err != nil {
			return nil, fmt.Errorf("open lead %s: %w", row.ID, err)
		}
		leads[i] = DeliveredLead{row.ID, row.JobID, decode[prospect.Lead](record), row.Feedback, row.Note}
	}
	return leads, nil
}
