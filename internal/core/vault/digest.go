package vault

// Digest turns the hash of something secret into a value that can be stored and compared. Unlike the hash, it lets
// nobody confirm a guess who lacks the key. It changes with the key, so use a vault whose key is never rotated.
func (v *Vault) Digest(hash []byte) []byte {
	return v.keys[v.current].derive("sluice digest", hash)
}
