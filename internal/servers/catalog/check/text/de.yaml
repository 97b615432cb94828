# Written by a language model, to the glossary in api/console/text/de.yaml.

check.never_checked: Der Katalog wurde noch nie geprüft.
