package secret

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// nameStems are the lower-case fragments of which every secret name has one.
var nameStems = [...]string{"key", "secret", "token", "pass", "pwd", "auth", "credential"}

// secrecy is how strongly a name suggests that its value is a secret.
type secrecy int

const (
	notSecret secrecy = iota
	// maybeSecret names, such as a plain "key", label hashes and ids just as often.
	maybeSecret
	isSecret
	// isPassword names hold values that can be short.
	isPassword
)

// secrecyOf rates a name written in any convention: api_key, apiKey, X-Api-Key.
func secrecyOf(name string) secrecy {
	words := splitWords(name)
	if slices.ContainsFunc(words, marksPublic) {
		return notSecret
	}
	rating, previous := notSecret, ""
	for _, word := range words {
		switch {
		case anyof.Suffix(word, "password", "passwd", "passphrase") || word == "pass" || word == "pwd":
			rating = isPassword
		case anyof.Suffix(word, "secret", "token", "credential", "credentials") || word == "auth" || word == "authorization":
			rating = isSecret
		case strings.HasSuffix(word, "key"):
			// STRIPE_KEY is an environment variable, and those are rarely map keys.
			if qualifiesKey(previous) || qualifiesKey(strings.TrimSuffix(word, "key")) || strings.HasSuffix(name, "_KEY") {
				rating = isSecret
			} else if word == "key" {
				rating = max(rating, maybeSecret)
			}
		case describes(word):
			rating = notSecret
		}
		previous = word
	}
	return rating
}

// qualifiesKey reports whether a word before "key" makes it a credential.
func qualifiesKey(word string) bool {
	switch word {
	case "api", "secret", "access", "private", "priv", "auth", "signing", "encryption", "master", "app",
		"application", "client", "license", "account", "service", "subscription", "admin", "hmac", "jwt", "consumer":
		return true
	}
	return false
}

// marksPublic reports whether a word anywhere in a name says that its key or token is no credential.
func marksPublic(word string) bool {
	switch word {
	case "public", "pub", "pubkey", "publishable", "site", "page", "next", "continuation", "pagination",
		"cache", "idempotency", "partition", "gpg", "hashed", "example", "fake", "dummy":
		return true
	}
	return false
}

// describes reports whether a word after the secret one names a fact about
// the secret, as in token_id, rather than the secret itself.
func describes(word string) bool {
	switch word {
	case "id", "ids", "uuid", "name", "url", "uri", "endpoint", "path", "file", "dir", "type", "hash", "digest", "sha",
		"checksum", "fingerprint", "address", "arn", "ref", "version", "commit", "pattern", "regex", "regexp", "re",
		"format", "chars", "charset", "alphabet", "label", "prefix", "algorithm", "method", "at", "time", "tag", "oid":
		return true
	}
	return false
}

// splitWords returns the lower-case words of a name, without digits.
func splitWords(name string) []string {
	var words []string
	for start := 0; start < len(name); {
		if !isLetter(name[start]) {
			start++
			continue
		}
		end := skip(name, start, isUpper)
		if end-start < 2 {
			end = skip(name, end, isLower)
		} else if isLower(byteAt(name, end)) {
			end-- // the K of APIKey starts the next word
		}
		words = append(words, strings.ToLower(name[start:end]))
		start = end
	}
	return words
}
