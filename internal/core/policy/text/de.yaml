# Written by a language model, to the glossary in api/console/text/de.yaml.

policy.argument_missing: Das Argument {{.Name}} fehlt.
policy.argument_too_large: Das Argument {{.Name}} ist zu groß, als dass die Regel es prüfen könnte.
policy.argument_unusable: Das Argument {{.Name}} hat einen Typ oder eine Form, mit der die Regel nichts anfangen kann.
policy.denied_by.agent: Regel {{.Number}} des Agenten verweigert diesen Aufruf.
policy.denied_by.connection: Regel {{.Number}} der Verbindung verweigert diesen Aufruf.
policy.failed_in.agent: "Regel {{.Number}} des Agenten ließ sich für diese Argumente nicht auswerten: {{.Condition}}"
policy.failed_in.connection: "Regel {{.Number}} der Verbindung ließ sich für diese Argumente nicht auswerten: {{.Condition}}"
policy.held_by.agent: "Regel {{.Number}} des Agenten hält ihn zurück: {{.Reason}}"
policy.held_by.connection: "Regel {{.Number}} der Verbindung hält ihn zurück: {{.Reason}}"
policy.not_boolean: "Zeile 1, Spalte 1: Eine Bedingung muss wahr oder falsch sein, und diese hat den Typ {{.Type}}"
policy.rule_at_fault: Kein Argument ist schuld, also muss jemand die Regel korrigieren.
policy.rule_failed: Regel {{.Number}} ließ sich nicht auswerten.
policy.syntax_error: "Zeile {{.Line}}, Spalte {{.Column}}: {{.Problem}}"
