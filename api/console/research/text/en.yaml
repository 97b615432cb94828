# The texts of this area in English. Those that several areas use are in api/console/text.

done.search_cancelled: The search has been cancelled.
done.source_removed: Source deleted.

routine.timezone_hint: Like Europe/Warsaw.

research.allowance: Candidates at most
research.at_least: at least {{.Number}} a search
research.attribution: "Data: {{.Sources}}"
research.cancel: Cancel the search
research.charged: Credits spent
research.connect: Connect a client
research.country_hint: Two letters, like GB or US.
research.details: Details
research.duplicates: Duplicates
research.empty: No searches yet
research.empty_hint: Start one here or from an MCP client. Only you see your searches.
research.enforced: Enforced
research.evidence: Evidence
research.filtered: Filtered out
research.free: Free
research.get_quote: Get a quote
research.held: Credits held
research.held_out: Held out
research.how_many: Number of leads
research.lead: Find businesses and people, with evidence for each and a limit on what it costs.
research.leads: Leads
research.most: Credits at most
research.new: New search
research.no_leads: No leads
research.no_leads_hint: That does not prove that there are none. Try other words, fewer filters or another source.
research.not_guaranteed: Not guaranteed
research.off: Research is not switched on
research.off_hint: An administrator switches it on by setting up a source, such as Google Maps or OpenStreetMap.
research.one_a_line: One on each line.
research.per_candidate:
  one: "{{.Count}} credit a candidate"
  other: "{{.Count}} credits a candidate"
research.per_lead:
  one: "{{.Count}} credit a lead"
  other: "{{.Count}} credits a lead"
research.pipelines: Pipelines
research.quote: Quote
research.quote_hint: A quote is free, and starts nothing.
research.rating:
  one: "Rated {{.Rating}} in {{.Count}} review"
  other: "Rated {{.Rating}} in {{.Count}} reviews"
research.released: Credits released
research.search: Search
research.searches: Searches
research.set_up: Set up a source
research.settle: Settle the call
research.some_held: "{{.Number}} held"
research.some_of: "{{.Some}} of {{.All}}"
research.source: Source
research.sources: Sources
research.spendable: Credits that you can spend
research.start: Start the search
research.start_hint: The quote is held while the search runs, and what it does not use is released.
research.terms: Filters and limitations
research.under_way: The search goes on if you leave this page.

criterion.category: Category
criterion.city: City
criterion.companyDomain: Company domains
criterion.companyEmployeeSize: Company sizes
criterion.country: Country
criterion.decisionMakerTitles: Titles of decision makers
criterion.industry: Industries
criterion.keyword: Keyword
criterion.maxRating: Highest rating
criterion.minRating: Lowest rating
criterion.noEmail: No e-mail address
criterion.noSocials: No social profiles
criterion.noWebsite: No website
criterion.personTitle: Job titles
criterion.requiredChannels: Wanted contact details
criterion.seniority: Seniority
criterion.state: State or region

lead_channel.email: E-mail
lead_channel.linkedin: LinkedIn
lead_channel.phone: Telephone

lead_source.google_maps: Google Maps
lead_source.linkedin: LinkedIn
lead_source.openstreetmap: OpenStreetMap
lead_source.shopify: Shopify

lead_source_about.google_maps: Local businesses from the Places API, with your key.
lead_source_about.linkedin: People, through a data vendor's MCP tool.
lead_source_about.openstreetmap: Local businesses from an Overpass server, without a key.
lead_source_about.shopify: Online stores, through a data vendor's MCP tool.

lead_source_terms.google_maps: Google bills you for each page. Sluice stores and exports leads, which Google's standard terms restrict, so check that your agreement allows it.
lead_source_terms.linkedin: Sluice does not contact LinkedIn. Every member who researches can have this tool called, under its connection's rules.
lead_source_terms.openstreetmap: The public Overpass server is for light use, so run your own if you rely on it. Credit OpenStreetMap wherever you show its leads.
lead_source_terms.shopify: Sluice does not contact Shopify. Every member who researches can have this tool called, under its connection's rules.

lead_feedback.already_known: Already known
lead_feedback.do_not_contact: Do not contact
lead_feedback.not_a_fit: Not a fit
lead_feedback.wrong_data: Wrong data

lead_employment.consistent: The vendor lists this employer as current. Not verified.
lead_employment.unconfirmed: Employment is unconfirmed.

job_status.CANCELLED: Cancelled
job_status.COMPLETE: Complete
job_status.EMPTY: Empty
job_status.FAILED: Failed
job_status.PARTIAL: Partial
job_status.QUEUED: Queued
job_status.RUNNING: Running

job_kind.sample: Sample
job_kind.scheduled: Scheduled
job_kind.search: One-off

stop_reason.access_lost: Whoever started it lost their access.
stop_reason.allowance_spent: It looked at as many candidates as its quote allowed.
stop_reason.area_not_found: The map has no boundary of this name. Try the local or official name.
stop_reason.cancelled: It was cancelled.
stop_reason.given_up: Sluice could not finish it.
stop_reason.page_limit: The source's pages went on without enough leads.
stop_reason.provider_error: The source failed.
stop_reason.provider_outcome_unknown: The vendor's answer was lost.
stop_reason.provider_quota: The source takes no more requests for now.
stop_reason.restored: Sluice was restored from a backup.
stop_reason.source_exhausted: The source had no more results.
stop_reason.source_limit: It reached the source's limit for one query. There may be more.
stop_reason.source_unavailable: The source became unavailable.
stop_reason.target_reached: It found as many leads as were asked for.

pipeline.approve: Approve and start
pipeline.approve_hint: Once you approve, it runs exactly as shown and spends your credits without asking again.
pipeline.approved: Any edit voids your approval of
pipeline.broadened: "Ignored: the whole country is searched."
pipeline.decline: Decline
pipeline.delete: Delete pipeline
pipeline.delete_effect: It will not run again, and a search under way is cancelled. Its past searches keep their leads, but a new pipeline would deliver and charge for them again.
pipeline.empty: No pipelines yet
pipeline.empty_hint: A pipeline repeats a search on a schedule that you approve, and delivers each lead once.
pipeline.exclude: Exclude
pipeline.exclude_effect: It leaves this pipeline's leads and its export for good. Nothing is refunded.
pipeline.exclude_question: Exclude {{.Name}}?
pipeline.excluded: Excluded
pipeline.interval_hint: Like 24h, counted from the approval. At least 1h.
pipeline.new: New pipeline
pipeline.new_leads: New leads a run
pipeline.no_excluded_hint: The leads that you exclude are kept here.
pipeline.no_leads_hint: Run a sample to see what it finds.
pipeline.one: Pipeline
pipeline.per_month: Credits for a month, at most
pipeline.per_run: Credits for one run, at most
pipeline.quoted: "At today's tariff: up to {{.Number}}"
pipeline.reason: Reason
pipeline.runs: Latest searches
pipeline.sample: Run a sample
pipeline.sample_effect: "Leads at most: {{.Leads}}. Credits at most: {{.Credits}}. A sample approves nothing, and its leads are not delivered again."
pipeline.save: Save pipeline
pipeline.save_hint: Saving runs nothing. A new or changed pipeline waits until you approve it.
pipeline.used: "Used this month: {{.Number}}"
pipeline.yes: "Yes"

pipeline_status.active: Active
pipeline_status.awaiting_approval: Waits for approval
pipeline_status.draft: Draft
pipeline_status.paused: Paused

sourcing.arguments: The tool's arguments
sourcing.arguments_hint: A map in CEL, from search, page, offset, limit and cursor.
sourcing.available: Available
sourcing.candidates: Candidates for each lead
sourcing.candidates_hint: Where candidates cost credits, this sets the quote.
sourcing.connection: Connection
sourcing.enabled: Members can search this source
sourcing.key: API key
sourcing.key_hint: Leave it empty to keep the stored key. A new URL drops that.
sourcing.minimum: Least credits for a search
sourcing.minimum_hint: A search with nothing to charge for stays free.
sourcing.next: The next page
sourcing.next_hint: A cursor, or true or false, from result. If empty, a full page has a next one.
sourcing.no_vendor: No vendor is connected
sourcing.no_vendor_hint: This source is a tool on a data vendor's MCP server. Connect that for the organization first.
sourcing.page_size: Records on a page
sourcing.per_candidate: Credits for a candidate
sourcing.per_candidate_hint: For each new record that is looked at, delivered or not.
sourcing.per_record: Credits for a lead
sourcing.record: One lead
sourcing.record_hint: "A map in CEL, from item. Its fields: {{.Fields}}."
sourcing.records: The list of records
sourcing.records_hint: In CEL, from result.
sourcing.remove: Delete source
sourcing.remove_effect: Its key and settings are deleted. Open searches end with what they have, and its pipelines fail until it is set up again. Delivered leads stay.
sourcing.remove_hint: To stop it only for a while, switch it off above.
sourcing.save: Save source
sourcing.tariff: Tariff
sourcing.tool: Tool
sourcing.unavailable: Unavailable
sourcing.unconfigured: Not set up
sourcing.url: Base URL
sourcing.url_hint: Leave it empty for the provider's own server.
