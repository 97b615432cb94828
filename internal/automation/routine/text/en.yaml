routine.account_deleted: Its account was deleted.
routine.failed_title: "{{.Name}} failed"
routine.firing_failed: Its last run could not be started, because of an error inside Sluice. It fires again at its next time. Sluice's log has the cause.
routine.name_empty: Give it a name.
routine.needs_consent: This watch needs its owner's consent first, at {{.Link}}
routine.new_sign_in: Its account has a new sign-in, token or URL, which your consent does not cover.
routine.not_yours: This routine is someone else's, so changing it needs the permission {{.Scope}}.
routine.prompt_empty: Say what the agent should do.
routine.ran_as: It ran as {{.Name}}. {{.Cause}}
routine.report_body: Open it to read what the check found.
routine.report_title: "{{.Name}} has a report"
routine.runner_lost_access: Whoever it runs as may no longer run its agent.
routine.schedule_failed: Its schedule could not be set, so it may fire at its earlier times or not at all. Sluice keeps trying, and its log has the cause.
routine.stopped_title: "{{.Name}} has been stopped"
routine.too_many: The organization is at the limit of 1,000 routines and watches. Delete one first.
routine.unreadable: The stored prompt or report cannot be read. Enter the prompt again.
routine.watch_changed: The watch has been changed since you read it. Read it again.
