package research

import (
	"cmp"
	"context"
	"fmt"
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

// LeadSourceChange is the input of SaveSource. A setting that it leaves out keeps its value.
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

func (s *Service) saveSource(ctx context.Context, r *op.Request, in LeadSourceChange) (LeadSource, error) {
	if err := s.cleanChange(ctx, &in); err != nil {
		return LeadSource{}, err
	}
	organizationID := r.Actor.OrganizationID
	var saved LeadSource
	err := r.Commit(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "research sources of "+organizationID.String()); err != nil {
			return err
		}
		configured, err := loadSources(ctx, tx.Queries, organizationID)
		if err != nil {
			return err
		}
		settings := configured.settingsOf(in.Source)
		settings.ID = cmp.Or(settings.ID, store.NewID())
		settings.OrganizationID = organizationID
		s.applyChange(&settings, in)
		if !in.Source.IsMap() {
			if err := s.checkVendor(ctx, tx.Queries, r.Actor, &settings, in); err != nil {
				return err
			}
		}
		r.About(settings.ID, "%s: %d credits a record, %d a candidate, at least %d",
			in.Source, settings.CreditsPerRecord, settings.CreditsPerCandidate, settings.MinimumCredits)
		saved, err = s.showSource(ctx, tx.Queries, &settings)
		if err != nil {
			return err
		}
		if err := tx.SaveResearchSource(ctx, db.SaveResearchSourceParams(settings)); err != nil {
			return fmt.Errorf("store the source of leads: %w", err)
		}
		return nil
	})
	return saved, err
}

// cleanChange trims a change's text in place, and reports the settings that are malformed or not for its source.
func (s *Service) cleanChange(ctx context.Context, in *LeadSourceChange) error {
	for _, text := range []*string{in.BaseURL, in.APIKey, in.Tool} {
		if text != nil {
			*text = op.TrimPasted(*text)
		}
	}
	var problems fault.Fields
	if in.APIKey != nil && *in.APIKey != "" {
		checkAPIKey(in.Source, *in.APIKey, &problems)
	}
	hasVendorSettings := in.ConnectionID != nil || in.Tool != nil || in.Mapping != nil || in.PageSize != nil
	if in.Source.IsMap() && hasVendorSettings {
		problems.Add("connection_id", "research.vendor_settings_unwanted")
	}
	if in.BaseURL != nil && *in.BaseURL != "" {
		s.checkBaseURL(ctx, in.Source, *in.BaseURL, &problems)
	}
	return problems.Err()
}

func checkAPIKey(name source.Source, key string, problems *fault.Fields) {
	notVisibleASCII := func(r rune) bool { return r <= ' ' || r > '~' }
	switch {
	case name != source.GoogleMaps:
		problems.Add("api_key", "research.key_unwanted")
	case strings.ContainsFunc(key, notVisibleASCII):
		problems.Add("api_key", "research.key_malformed")
	}
}

func (s *Service) checkBaseURL(ctx context.Context, name source.Source, baseURL string, problems *fault.Fields) {
	if !name.IsMap() {
		problems.Add("base_url", "research.url_unwanted")
		return
	}
	if _, err := s.Guard.Check(ctx, egress.General, baseURL); err != nil {
		problems.AddFrom("base_url", egress.Explain(err))
		return
	}
	if strings.ContainsAny(baseURL, "?#") {
		problems.Add("base_url", "research.url_has_query")
	}
}

// applyChange copies the settings that a change gives into a source's row, and seals the URL and the key.
func (s *Service) applyChange(settings *db.ResearchSource, in LeadSourceChange) {
	if in.BaseURL != nil {
		address := cmp.Or(strings.TrimRight(*in.BaseURL, "/"), in.Source.DefaultBaseURL())
		if address != s.baseURL(settings) {
			settings.SealedBaseURL = s.Vault.Seal(urlPlace(settings), []byte(address))
			// The stored key must not be sent to an address that it was not given for.
			settings.APIKey = nil
		}
	}
	if in.APIKey != nil {
		settings.APIKey = nil
		if *in.APIKey != "" {
			settings.APIKey = s.Vault.Seal(keyPlace(settings), []byte(*in.APIKey))
		}
	}
	if in.Mapping != nil {
		settings.MapArguments = in.Mapping.Arguments
		settings.MapRecords = in.Mapping.Records
		settings.MapRecord = in.Mapping.Record
		settings.MapNext = strings.TrimSpace(in.Mapping.Next)
	}
	settings.ConnectionID = cmp.Or(in.ConnectionID, settings.ConnectionID)
	setIfGiven(&settings.Enabled, in.Enabled)
	setIfGiven(&settings.Tool, in.Tool)
	setIfGiven(&settings.PageSize, in.PageSize)
	setIfGiven(&settings.CreditsPerRecord, in.CreditsPerRecord)
	setIfGiven(&settings.MinimumCredits, in.MinimumCredits)
	setIfGiven(&settings.CreditsPerCandidate, in.CreditsPerCandidate)
	setIfGiven(&settings.CandidatesPerResult, in.CandidatesPerResult)
}

func setIfGiven[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// checkVendor checks the connection, the tool and the mapping of a vendor's source. It looks for the tool only if the
// change names the connection or the tool, so that a source whose vendor is gone can still be switched off.
func (s *Service) checkVendor(
	ctx context.Context, q *db.Queries, actor op.Actor, settings *db.ResearchSource, in LeadSourceChange,
) error {
	var problems fault.Fields
	switch {
	case settings.ConnectionID == nil:
		problems.Add("connection_id", "research.choose_connection")
	case in.ConnectionID != nil || in.Tool != nil:
		if err := s.checkVendorTool(ctx, q, actor, settings, &problems); err != nil {
			return err
		}
	}
	mappingOf(settings).Check("mapping.", &problems)
	return problems.Err()
}

// checkVendorTool adds a problem if a source's connection is gone, or does not serve the source's tool.
func (s *Service) checkVendorTool(
	ctx context.Context, q *db.Queries, actor op.Actor, settings *db.ResearchSource, problems *fault.Fields,
) error {
	_, err := s.Agents.AgentlessRoute(ctx, q, actor, *settings.ConnectionID, settings.Tool)
	if err == nil {
		return nil
	}
	if !fault.Is(err, fault.Conflict) {
		return err
	}
	if err.Error() == agent.ConnectionWasDeleted.String() {
		problems.Add("connection_id", "research.choose_connection")
	} else {
		problems.Add("tool", "research.tool_not_served")
	}
	return nil
}

func (s *Service) deleteSource(ctx context.Context, r *op.Request, in BySource) (op.Nothing, error) {
	r.About(r.Actor.OrganizationID, "%s", in.Source)
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		return tx.DeleteResearchSource(ctx, r.Actor.OrganizationID, string(in.Source))
	})
}
