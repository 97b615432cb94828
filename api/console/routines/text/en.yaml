# The texts of this area in English. Those that several areas use are in api/console/text.

routine.consent: Consent and start
routine.delete_effect: It will not run again. Its past runs stay, and one that is under way goes on.
routine.every: Every {{.Interval}}
routine.interval_hint: Like 30m or 24h, counted from now.
routine.no_accounts: You have no account of your own yet
routine.no_accounts_hint: A watch reads one of them. Connect one first.
routine.prompt: Prompt
routine.report: Tell me
routine.report_always: After every check
routine.report_changes: When something has changed
routine.resume: Resume
routine.run_now: Run now
routine.runs_as: Runs as
routine.take_over: Resume it as me
routine.timezone_told: Like Europe/Warsaw. The agent is told the date and time in this zone.

routine_delete.routines: Delete the routine
routine_delete.watches: Delete the watch

routine_empty.routines: No routines yet
routine_empty.watches: No watches yet

routine_example.routines: For example, have an agent sum up yesterday's tickets each morning.
routine_example.watches: For example, hear when a page in your wiki changes.

routine_lead.routines: Prompts that agents run on a schedule.
routine_lead.watches: Routines that only read one of your own accounts, and report to you alone.

routine_new.routines: New routine
routine_new.watches: New watch

routine_save.routines: Save
routine_save.watches: Consent and save

routine_status.active: Active
routine_status.awaiting_consent: Needs your consent
routine_status.disabled: Disabled
routine_status.paused: Paused

routine_terms.routines: It runs as whoever last set its prompt or schedule, without their own accounts. Calls wait for approval as they always do.
routine_terms.watches: You let the agent, as it is published now, use this account's read-only tools while you are away. A new sign-in to the account ends this consent.

routine_title.routines: Routines
routine_title.watches: Watches
