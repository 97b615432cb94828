# Written by a language model, to the glossary in api/console/text/pl.yaml.

policy.argument_missing: Brakuje argumentu {{.Name}}.
policy.argument_too_large: Argument {{.Name}} jest za duży, by reguła mogła go sprawdzić.
policy.argument_unusable: Argument {{.Name}} ma typ lub postać, której reguła nie może użyć.
policy.denied_by.agent: Reguła {{.Number}} agenta zabrania tego wywołania.
policy.denied_by.connection: Reguła {{.Number}} połączenia zabrania tego wywołania.
policy.failed_in.agent: "Reguły {{.Number}} agenta nie udało się obliczyć dla tych argumentów: {{.Condition}}"
policy.failed_in.connection: "Reguły {{.Number}} połączenia nie udało się obliczyć dla tych argumentów: {{.Condition}}"
policy.held_by.agent: "Wstrzymuje je reguła {{.Number}} agenta: {{.Reason}}"
policy.held_by.connection: "Wstrzymuje je reguła {{.Number}} połączenia: {{.Reason}}"
policy.not_boolean: "Wiersz 1, kolumna 1: warunek musi być prawdą albo fałszem, a ten ma typ {{.Type}}"
policy.rule_at_fault: Żaden argument nie jest winny, więc ktoś musi poprawić regułę.
policy.rule_failed: Reguły {{.Number}} nie udało się obliczyć.
policy.syntax_error: "Wiersz {{.Line}}, kolumna {{.Column}}: {{.Problem}}"
