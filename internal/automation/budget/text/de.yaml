# Written by a language model, to the glossary in api/console/text/de.yaml.

budget.month_malformed: Geben Sie Jahr und Monat an, etwa 2030-01.
