package research

import (
	"cmp"
	"context"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/client/egress"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/research/source"
)

// LeadSourceChange is the input of SaveSource. What it leaves out is kept.
type LeadSourceChange struct {
	BySource
	Enabled *bool   `json:"enabled,omitzero"`
	BaseURL *string `json:"base_url,omitzero" maxLength:"2048" doc:"For a map. Empty is the provider's own."`
	APIKey  *string `json:"api_key,omitzero" maxLength:"8192" writeOnly:"true" doc:"For google_maps. Empty is none."`

	ConnectionID *uuid.UUID            `json:"connection_id,omitzero" doc:"For linkedin and shopify: the organization's connection to a data vendor."`
	Tool         *string               `json:"tool,omitzero" maxLength:"500" doc:"The server's own name for it, or the name with the connection's prefix."`
	Mapping      *source.VendorMapping `json:"mapping,omitzero"`
	PageSize     *int32                `json:"page_size,omitzero" minimum:"1" maximum:"300" doc:"How many records to ask a vendor for at a time."`

	CreditsPerRecord    *int64 `json:"credits_per_record,omitzero" minimum:"0" maximum:"100000" doc:"For each lead that is delivered."`
	MinimumCredits      *int64 `json:"minimum_credits,omitzero" minimum:"0" maximum:"100000" doc:"For a search that delivers a lead, or is charged for a candidate."`
	CreditsPerCandidate *int64 `json:"credits_per_candidate,omitzero" minimum:"0" maximum:"100000" doc:"For each new record that is looked at, delivered or not."`
	CandidatesPerResult *int32 `json:"candidates_per_result,omitzero" minimum:"1" maximum:"20" doc:"Where candidates cost credits, how many a search may look at for each lead that it asks for."`
}

func (s *Service) saveSource(ctx context.Context, r *op.Request, in LeadSourceChange) (saved LeadSource, err error) {
	if err := s.cleanChange(ctx, &in); err != nil {
		return saved, err
	}
	organization := r.Actor.OrganizationID
	err = r.Commit(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "research sources of "+organization.String()); err != nil {
			return err
		}
		all, err := tx.ResearchSources(ctx, organization)
		if err != nil {
			return err
		}
		row := sources(all).of(in.Source)
		row.ID, row.OrganizationID = cmp.Or(row.ID, store.NewID()), organization
		if s.applyChange(&row, in); !in.Source.IsMap() {
			if err := s.checkVendor(ctx, tx.Queries, r.Actor, &row, in); err != nil {
				return err
			}
		}
		r.About(row.ID, "%s: %d credits a record, %d a candidate, at least %d", in.Source, row.CreditsPerRecord, row.CreditsPerCandidate, row.MinimumCredits)
		if saved, err = s.showSource(ctx, tx.Queries, &row); err != nil {
			return err
		}
		return tx.SaveResearchSource(ctx, db.SaveResearchSourceParams(row))
	})
	return saved, err
}

func (s *Service) cleanChange(ctx context.Context, in *LeadSourceChange) error {
	var problems fault.Fields
	for _, text := range []*string{in.BaseURL, in.APIKey, in.Tool} {
		if text != nil {
			*text = op.TrimPasted(*text)
		}
	}
	switch key := *cmp.Or(in.APIKey, new("")); {
	case key != "" && in.Source != source.GoogleMaps:
		problems.Add("api_key", "research.key_unwanted")
	case strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }):
		problems.Add("api_key", "research.key_malformed")
	}
	if in.Source.IsMap() && (in.ConnectionID != nil || in.Tool != nil || in.Mapping != nil || in.PageSize != nil) {
		problems.Add("connection_id", "research.vendor_settings_unwanted")
	}
	switch {
	case in.BaseURL == nil || *in.BaseURL == "":
	case !in.Source.IsMap():
		problems.Add("base_url", "research.url_unwanted")
	default:
		if _, err := s.Guard.Check(ctx, egress.General, *in.BaseURL); err != nil {
			problems.AddFrom("base_url", egress.Explain(err))
		} else if strings.ContainsAny(*in.BaseURL, "?#") {
			problems.Add("base_url", "research.url_has_query")
		}
	}
	return problems.Err()
}

func (s *Service) applyChange(row *db.ResearchSource, in LeadSourceChange) {
	if in.BaseURL != nil {
		if address := cmp.Or(strings.TrimRight(*in.BaseURL, "/"), in.Source.DefaultBaseURL()); address != s.baseURL(row) {
			row.SealedBaseURL = s.Vault.Seal(urlPlace(row), []byte(address))
			row.APIKey = nil
		}
	}
	if in.APIKey != nil {
		if row.APIKey = nil; *in.APIKey != "" {
			row.APIKey = s.Vault.Seal(keyPlace(row), []byte(*in.APIKey))
		}
	}
	if m := in.Mapping; m != nil {
		row.MapArguments, row.MapRecords, row.MapRecord, row.MapNext = m.Arguments, m.Records, m.Record, strings.TrimSpace(m.Next)
	}
	row.ConnectionID = cmp.Or(in.ConnectionID, row.ConnectionID)
	set(&row.Enabled, in.Enabled)
	set(&row.Tool, in.Tool)
	set(&row.PageSize, in.PageSize)
	set(&row.CreditsPerRecord, in.CreditsPerRecord)
	set(&row.MinimumCredits, in.MinimumCredits)
	set(&row.CreditsPerCandidate, in.CreditsPerCandidate)
	set(&row.CandidatesPerResult, in.CandidatesPerResult)
}

func set[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// checkVendor looks for the tool only if the change names it, so that a source whose vendor is gone can still be switched off.
func (s *Service) checkVendor(ctx context.Context, q *db.Queries, actor op.Actor, row *db.ResearchSource, in LeadSourceChange) error {
	var problems fault.Fields
	if row.ConnectionID == nil {
		problems.Add("connection_id", "research.choose_connection")
	} else if in.ConnectionID != nil || in.Tool != nil {
		switch _, err := s.Agents.AgentlessRoute(ctx, q, actor, *row.ConnectionID, row.Tool); {
		case err == nil:
		case !fault.Is(err, fault.Conflict):
			return err
		case err.Error() == agent.ConnectionWasDeleted.String():
			problems.Add("connection_id", "research.choose_connection")
		default:
			problems.Add("tool", "research.tool_not_served")
		}
	}
	mappingOf(row).Check("mapping.", &problems)
	return problems.Err()
}

func (s *Service) deleteSource(ctx context.Context, r *op.Request, in BySource) (op.Nothing, error) {
	r.About(r.Actor.OrganizationID, "%s", in.Source)
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		return tx.DeleteResearchSource(ctx, r.Actor.OrganizationID, string(in.Source))
	})
}
