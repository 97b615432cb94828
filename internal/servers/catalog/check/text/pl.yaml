# Written by a language model, to the glossary in api/console/text/pl.yaml.

check.never_checked: Katalog nie był jeszcze sprawdzany.
