research.approval_body: "{{.Caller}} asks you to let this pipeline run on its schedule."
research.approval_title: "{{.Name}} waits for approval"
research.awaits_approval: The vendor's call waits for approval.
research.awaits_overpass: It waits for its turn at the Overpass server.
research.caller_label: A search for {{.Caller}}
research.candidates_cost: Each candidate that is looked at costs credits, even if none qualifies. The number of leads is a target.
research.choose_connection: Choose one of the organization's connections.
research.cost_uncertain: The vendor's cost is uncertain, so {{.Credits}} credits stay held until its call has ended or is settled.
research.ended_already: This search has ended already, so it cannot be cancelled.
research.failed_title: "{{.Name}} failed"
research.firing_failed: Its last search could not be started, because of an error inside Sluice. It fires again at its next time. Sluice's log has the cause.
research.given_up: A step of the search kept failing inside Sluice, so the search was given up. Sluice's log has the cause.
research.given_up_title: Sluice could not finish a search
research.interval_malformed: Give hours with their unit, like 24h, from 1h up to a year.
research.job_no_longer_open: The search has ended.
research.key_malformed: A key is one word of plain ASCII. Copy it again.
research.key_unreadable: The source's stored key cannot be read. Enter it again.
research.key_unwanted: Only google_maps takes a key.
research.last_page_unpriced: The cost of the search's last page could not be worked out, so that page was not charged for. Sluice's log has the cause.
research.leads_body: "New leads from its last run: {{.Number}}."
research.leads_deleted: Leads have been deleted, since they were older than this deployment keeps them.
research.leads_title: "{{.Name}} has new leads"
research.limit_too_low: This search may cost {{.Cost}} credits, and its limit is {{.Limit}}. Nothing was started or charged.
research.month_below_run: The limit for a month cannot be below that for one run.
research.month_limit_reached: A run may cost {{.Cost}} credits, and the pipeline's limit for this month leaves {{.Left}}.
research.name_empty: Give it a name.
research.no_sample_yet: This pipeline has no sample yet.
research.no_source: Research is unavailable in this organization until an administrator configures a source.
research.not_ended_yet: This search has not ended yet.
research.overpass_share_used: "This deployment has had its share of the Overpass server for today: 10,000 requests or 1 GB."
research.owner_lost_access: Its owner may no longer research.
research.owner_removed: Its owner was removed from the organization.
research.pipeline_changed: The pipeline has changed since you read it. Read it again.
research.pipeline_deleted: Its pipeline was deleted.
research.pipeline_unapproved: Its pipeline is no longer approved.
research.rate_of_requests: research requests
research.rate_of_searches: searches
research.request_id_reused: This requestId was used with other inputs. Send the same ones to find that search, or a new requestId for another.
research.restored: Sluice was restored from a backup in which this search was open.
research.schedule_failed: Its schedule could not be set, so it may fire at its earlier times or not at all. Sluice keeps trying, and its log has the cause.
research.search_ended: Its search ended.
research.search_under_way: This pipeline has a search under way. Wait for it to end.
research.source_needs_sign_in: Its connection needs a new sign-in or credential.
research.source_off: It is switched off.
research.source_unavailable: The source {{.Source}} is unavailable. {{.Problem}} An administrator can change that.
research.source_unconfigured: It is not configured.
research.source_url_unreadable: Its stored base URL cannot be read.
research.source_without_key: It has no API key.
research.starter_lost_access: Whoever started the search may no longer research.
research.stopped_title: "{{.Name}} has been stopped"
research.too_many_open: You are at the limit of {{.Limit}} open searches. Wait for some to end, or cancel some.
research.too_many_pipelines: You are at the limit of {{.Limit}} pipelines. Delete one first.
research.too_often: A pipeline runs once an hour at most, so give one minute.
research.tool_not_served: The connection does not serve this tool. Check that it is switched on and answers, and that it allows a tool of this name.
research.url_has_query: "A base URL has no query and no # part."
research.url_unwanted: This source is reached through a connection, so it has no URL of its own.
research.vendor_settings_unwanted: Only linkedin and shopify take a connection, a tool, a mapping and a page size.
