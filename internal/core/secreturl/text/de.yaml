# Written by a language model, to the glossary in api/console/text/de.yaml.

secreturl.enter_whole: Diese URL enthält *** anstelle eines verborgenen Teils. Geben Sie die vollständige URL ein.
