# Written by a language model, to the glossary in api/console/text/pl.yaml.

reader.too_slow: Jego odczyt przekracza limit {{.Limit}} minut. Podziel go na kilka plików.
