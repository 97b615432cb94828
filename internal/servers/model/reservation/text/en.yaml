reservation.busy: Other requests to models have reserved the rest of the budget.
reservation.can_be_raised: An administrator can raise it.
reservation.needs: The next request must reserve at least {{.Needed}}, and {{.Left}} is left.
reservation.too_little.agent_month: The agent's budget of {{.Amount}} for this month has too little left.
reservation.too_little.agent_run: The agent's budget of {{.Amount}} for one run has too little left.
reservation.too_little.organization_month: The organization's budget of {{.Amount}} for this month has too little left.
reservation.too_little.organization_run: The organization's budget of {{.Amount}} for one run has too little left.
reservation.unconfirmed: It counts {{.Amount}} for requests whose end Sluice did not see.
reservation.used_up.agent_month: The agent's budget of {{.Amount}} for this month is used up.
reservation.used_up.agent_run: The agent's budget of {{.Amount}} for one run is used up.
reservation.used_up.organization_month: The organization's budget of {{.Amount}} for this month is used up.
reservation.used_up.organization_run: The organization's budget of {{.Amount}} for one run is used up.
