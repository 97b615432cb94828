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

// hash differs from scope to scope, so that what is kept of a deleted lead cannot be matched with another's.
func (j *job) hash(key string) string {
	sum := sha256.Sum256([]byte(j.scope().String() + key))
	return string(sum[:])
}

// marks are the hashes by which a candidate is known again, as a lead or as one that was paid for and turned down.
type marks struct{ identity, alias, turnedDown string }

func (j *job) marks(c prospect.Candidate) marks {
	return marks{j.hash(c.Identity), j.hash(cmp.Or(c.Alias, c.Identity)), j.hash("turned down " + c.Identity)}
}

// sift counts candidates until the job has enough or may look at no more, and returns those to keep. Where candidates
// cost credits, a pipeline also keeps those that it turns down, or each run would spend its allowance on the same ones.
func (j *job) sift(ctx context.Context, q *store.Queries, candidates []prospect.Candidate) (kept []prospect.Candidate, _ error) {
	all := op.Map(candidates, j.marks)
	known, err := j.known(ctx, q, all)
	if err != nil {
		return nil, err
	}
	for i, c := range candidates {
		m, fit := all[i], c.Verdict == prospect.Fit
		switch {
		case j.Delivered >= j.criteria.MaxResults, j.allowanceIsSpent():
			return kept, nil
		case known[m.identity], known[m.alias], !fit && known[m.turnedDown]:
			j.Duplicates++
			continue
		case fit:
			j.Delivered++
			kept, known[m.identity], known[m.alias] = append(kept, c), true, true
		case c.Verdict == prospect.Filtered:
			j.Filtered++
		default:
			j.HeldOut++
		}
		if !fit && c.Identity != "" && j.PipelineID != nil && j.terms.CandidateAllowance > 0 {
			kept, known[m.turnedDown] = append(kept, c), true
		}
	}
	return kept, nil
}

func (j *job) known(ctx context.Context, q *store.Queries, among []marks) (map[string]bool, error) {
	var hashes [][]byte
	for _, m := range among {
		hashes = append(hashes, []byte(m.identity), []byte(m.alias), []byte(m.turnedDown))
	}
	rows, err := q.KnownResearchLeads(ctx, j.scope(), hashes)
	known := map[string]bool{}
	for _, row := range rows {
		known[string(row.IdentityHash)], known[string(row.AliasHash)] = true, true
	}
	return known, err
}

func leadPlace(organization, id uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: id, Field: "research_leads.record"}
}

// keep delivers the candidates that are fit. Of any other it stores only a hash.
func (s *Service) keep(ctx context.Context, tx *store.Tx, j *job, candidates []prospect.Candidate) error {
	_, err := tx.CreateResearchLeads(ctx, op.Map(candidates, func(c prospect.Candidate) store.CreateResearchLeadsParams {
		row, m := store.CreateResearchLeadsParams{ID: store.NewID(), OrganizationID: j.OrganizationID, JobID: j.ID, ScopeID: j.scope()}, j.marks(c)
		if c.Verdict == prospect.Fit {
			row.Record = s.Vault.Seal(leadPlace(j.OrganizationID, row.ID), encode(c.Lead))
		} else {
			m.identity, m.alias = m.turnedDown, m.turnedDown
		}
		row.IdentityHash, row.AliasHash = []byte(m.identity), []byte(m.alias)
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
