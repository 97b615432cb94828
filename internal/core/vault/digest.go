package vault

// Digest turns the hash of a secret into a keyed value that can be stored and compared. Unlike the bare hash, it does
// not let someone without the key confirm a guess. It changes with the key, so use a vault whose key is never rotated.
func (v *Vault) Digest(hash []byte) []byte {
	return v.keys[v.current].derive("sluice digest", hash)
}
