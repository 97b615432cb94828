reader.too_slow: Reading it takes longer than the limit of {{.Limit}} minutes. Split it into several files.
