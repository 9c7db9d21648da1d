package secret

import (
	"strings"

	"planhooks/stdlib/anyof"
)

// Files are globs, as a manifest takes them, on the environment, key and credential files in and outside a repo.
var Files = []string{
	"/**/{.env,.env.*,.env-*,.env_*,*.env,.envrc,.dev.vars,.flaskenv}",
	"/**/{*.pem,*.key,*.p8,*.p12,*.pfx,*.ppk,*.jks,*.keystore,id_rsa*,id_dsa,id_ecdsa*,id_ed25519*}",
	"/**/{.netrc,_netrc,.pgpass,.my.cnf,.git-credentials,.htpasswd,.vault-token,.vault_pass*,.s3cfg,.npmrc,.yarnrc.yml,.pypirc}",
	"/**/{credentials,.credentials,secrets,.secrets}.{json,yml,yaml,toml}", "/**/{.secrets,kubeconfig,*.tfstate,*.tfstate.backup,*.tfvars}",
	"/**/{service[-_]account*,serviceAccount*,*-adminsdk-*,client_secret*,application_default_credentials}.json",
	"~/.ssh/*", "~/.gnupg/private-keys-v1.d/*", "~/.aws/{credentials,sso/cache/*}", "~/.kube/config", "~/.docker/config.json",
	"~/.config/{gh/hosts.yml,gcloud/*.db,rclone/rclone.conf,sops/age/keys.txt}", "~/.azure/*[tT]oken*", "~/.{gem,cargo}/credentials",
	"~/.terraform.d/credentials.tfrc.json", "~/.codex/auth.json", "~/.gemini/oauth_creds.json",

	"!/**/*[._-]{example,examples,sample,template,tmpl,tpl,dist,default,defaults,schema}{,.*}", "!/**/{,.}{example,sample,template}[._-]*",
	"!/**/*.{pub,md,ts,js,mjs,py,enc,gpg,age,vault}", "!~/.ssh/{config,known_hosts*,authorized_keys*,allowed_signers}",
	"!**/{testdata,fixtures,__fixtures__,node_modules,site-packages}/**",
}

// Content says what a file holds.
type Content string

// The kinds of content.
const (
	Secret Content = "secret" // something that the scan finds
	Blank  Content = "blank"  // nothing but comments, and names without values
	Public Content = "public" // certificates or public keys
	Other  Content = "other"
	Unread Content = "unread"
)

// Classify tells what a file's text holds.
func Classify(path, text string) Content {
	switch {
	case len(scanText(path, text, true)) > 0 || strings.Contains(text, "PRIVATE KEY"):
		return Secret
	case strings.Contains(text, "-----BEGIN ") && !isEnvFile(path) && anyof.Part(text, "CERTIFICATE", "PUBLIC KEY"):
		return Public
	}
	for line := range strings.Lines(text) {
		name, value, isSetting := strings.Cut(strings.TrimSpace(line), "=")
		isName := strings.ToUpper(name) == name || strings.HasPrefix(name, "#")
		if name != "" && (!isName || strings.Trim(value, `"' `) != "" || !isSetting && name[0] != '#') {
			return Other
		}
	}
	return Blank
}
