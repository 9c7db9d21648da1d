package doctor

// isWritable has no way to tell on Windows, short of writing.
func isWritable(string) bool { return true }
