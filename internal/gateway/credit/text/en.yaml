credit.balance_too_low.call: This call costs {{.Cost}} credits, and the organization has {{.Left}} available. An administrator can grant more.
credit.balance_too_low.search: This search may cost {{.Cost}} credits, and the organization has {{.Left}} available. An administrator can grant more.
credit.cap_too_low.call_agent: This call costs {{.Cost}} credits, and the agent's cap for this month leaves {{.Left}}. An administrator can raise it.
credit.cap_too_low.call_member: This call costs {{.Cost}} credits, and the member's cap for this month leaves {{.Left}}. An administrator can raise it.
credit.cap_too_low.search_member: This search may cost {{.Cost}} credits, and the member's cap for this month leaves {{.Left}}. An administrator can raise it.
