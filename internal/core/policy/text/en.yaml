policy.argument_missing: The argument {{.Name}} is missing.
policy.argument_too_large: The argument {{.Name}} is too large for the rule to check.
policy.argument_unusable: The argument {{.Name}} has a type or a form that the rule cannot use.
policy.denied_by.agent: Rule {{.Number}} of the agent denies this call.
policy.denied_by.connection: Rule {{.Number}} of the connection denies this call.
policy.failed_in.agent: "Rule {{.Number}} of the agent could not be worked out for these arguments: {{.Condition}}"
policy.failed_in.connection: "Rule {{.Number}} of the connection could not be worked out for these arguments: {{.Condition}}"
policy.held_by.agent: "Rule {{.Number}} of the agent holds it: {{.Reason}}"
policy.held_by.connection: "Rule {{.Number}} of the connection holds it: {{.Reason}}"
policy.not_boolean: "Line 1, column 1: a condition must be true or false, and this is a {{.Type}}"
policy.rule_at_fault: No argument is to blame, so someone must correct the rule.
policy.rule_failed: Rule {{.Number}} could not be worked out.
policy.syntax_error: "Line {{.Line}}, column {{.Column}}: {{.Problem}}"
