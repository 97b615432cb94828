# Written by a language model, to the glossary in api/console/text/pl.yaml.

budget.month_malformed: Podaj rok i miesiąc, np. 2030-01.
