package secret

import (
	"encoding/base64"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// A seed is a line with a secret in it. Values are drawn at run time:
// ‹a24› is 24 letters and digits, and fill lists the other alphabets.
type seed struct{ kind, path, template string }

const (
	pemHeader = "-----BEGIN RSA PRIVATE KEY-----"
	pemFooter = "-----END RSA PRIVATE KEY-----"
)

var tokenSeeds = []struct{ kind, template string }{
	{"AWS access key", "AKIA‹U16›"},
	{"AWS Bedrock key", "ABSK‹b128›"},
	{"Azure storage key", "AccountName=shop;AccountKey=‹b86›==;"},
	{"Google API key", "AIza‹w35›"},
	{"Google OAuth secret", "GOCSPX-‹w28›"},
	{"Google OAuth token", "ya29.‹w120›"},
	{"Alibaba Cloud access key", "LTAI‹a20›"},
	{"DigitalOcean token", "dop_v1_‹h64›"},
	{"Heroku key", "HRKU-AA‹w58›"},
	{"Fly.io token", "fo1_‹w43›"},
	{"Netlify token", "nfp_‹a36›"},
	{"Vault token", "hvs.‹w95›"},
	{"Terraform Cloud token", "‹a14›.atlasv1.‹a67›"},
	{"Pulumi token", "pul-‹h40›"},
	{"Doppler token", "dp.pt.‹a43›"},
	{"Tailscale key", "tskey-auth-‹a12›-‹a32›"},
	{"Databricks token", "dapi‹h32›"},
	{"PlanetScale token", "pscale_tkn_‹w43›"},
	{"Supabase key", "sbp_‹h40›"},
	{"Grafana token", "glsa_‹a32›_‹h8›"},
	{"New Relic key", "NRAK-‹U27›"},
	{"Sentry token", "sntryu_‹h64›"},
	{"GitHub token", "ghp_‹a36›"},
	{"GitHub token", "github_pat_‹a22›_‹a59›"},
	{"GitLab token", "glpat-‹w20›"},
	{"Atlassian token", "ATATT3‹w186›"},
	{"npm token", "npm_‹a36›"},
	{"PyPI token", "pypi-AgEIcHlwaS5vcmc‹w70›"},
	{"RubyGems key", "rubygems_‹h48›"},
	{"Docker Hub token", "dckr_pat_‹w27›"},
	{"Anthropic key", "sk-ant-api03-‹w93›AA"},
	{"OpenRouter key", "sk-or-v1-‹h64›"},
	{"OpenAI key", "sk-‹a20›T3BlbkFJ‹a20›"},
	{"OpenAI key", "sk-proj-‹w74›T3BlbkFJ‹w74›"},
	{"Hugging Face token", "hf_‹L34›"},
	{"Groq key", "gsk_‹a52›"},
	{"xAI key", "xai-‹a80›"},
	{"Perplexity key", "pplx-‹a48›"},
	{"Replicate token", "r8_‹a37›"},
	{"Stripe key", "sk_live_‹a24›"},
	{"Stripe webhook secret", "whsec_‹a32›"},
	{"Square token", "sq0atp-‹w22›"},
	{"Shopify token", "shpat_‹h32›"},
	{"Slack token", "xoxb-‹d12›-‹d13›-‹a24›"},
	{"Slack webhook", "https://hooks.slack.com/services/T‹U8›/B‹U10›/‹a24›"},
	{"Discord webhook", "https://discord.com/api/webhooks/‹d18›/‹w68›"},
	{"Discord bot token", "MT‹a24›.‹w6›.‹w38›"},
	{"Telegram bot token", "‹d10›:AA‹w33›"},
	{"Twilio key", "SK‹h32›"},
	{"SendGrid key", "SG.‹w22›.‹w43›"},
	{"Mailgun key", "key-‹h32›"},
	{"Brevo key", "xkeysib-‹h64›-‹a16›"},
	{"Linear key", "lin_api_‹a40›"},
	{"Notion token", "ntn_‹d11›‹a35›"},
	{"Postman key", "PMAK-‹h24›-‹h34›"},
	{"age secret key", "AGE-SECRET-KEY-1‹B58›"},
	{"JSON Web Token", "eyJ‹a33›.eyJ‹a60›.‹w43›"},
}

var contextSeeds = []seed{
	{kindPrivateKey, "id_rsa", pemHeader},
	{kindPrivateKey, "id_ed25519", strings.Replace(pemHeader, "RSA", "OPENSSH", 1) + "\r"},
	{kindPrivateKey, "key.asc", strings.NewReplacer("RSA", "PGP", "KEY", "KEY BLOCK").Replace(pemHeader)},
	{kindPrivateKey, "a.py", `PEM = """` + pemHeader},
	{kindPrivateKey, "a.json", `{"pem": "` + pemHeader + `\n‹a64›\n‹b64›\n` + pemFooter + `\n"}`},
	{kindPrivateKey, "a.java", `    + "MIIEvQIBADAN‹b52›\n"`},
	{kindURL, "a.py", `DB = "postgres://app:‹a16›@db.acme.io:5432/shop"`},
	{kindURL, "a.yml", `url: redis://:‹h32›@localhost`},
	{kindURL, "a.md", `mysql://root:Winter‹d4›!@10.2.0.4/shop`},
	{kindAuthorization, "a.sh", `curl -H "Authorization: Bearer ‹a40›" "$URL"`},
	{kindNamed, "a.js", `headers: { Authorization: 'Basic ‹basic›' }`},
	{kindNamed, "a.go", `header := "X-Api-Key: ‹a32›"`},
	{kindNamed, "a.yml", `  password: '‹a22›=='`},
	{kindNamed, "a.py", `password = "‹a24›"`},
	{kindNamed, "a.py", `password = "‹a4›!‹a5›#‹a4›&‹a6›"`},
	{kindNamed, "a.py", `api_key: str = '‹h32›'`},
	{kindNamed, "a.py", `connect(user="app", password="‹a24›")`},
	{kindNamed, "a.py", `config["SECRET_KEY"] = b"‹a50›"`},
	{kindNamed, "a.py", `os.getenv("JWT_SECRET", "‹a32›")`},
	{kindNamed, "a.py", `key = os.getenv("JWT_SECRET") or "‹a32›"`},
	{kindNamed, "a.ts", `const key = process.env.JWT_SECRET || "‹a32›";`},
	{kindURL, "a.ts", `connect("mongodb+srv://admin:hunter2‹l4›pass@db.acme.io")`},
	{kindNamed, "a.go", `clientSecret := "‹a24›"`},
	{kindNamed, "a.go", "const APIKey string = `‹a24›`"},
	{kindNamed, "a.go", `var signingKey = []byte("‹a32›")`},
	{kindNamed, "a.rs", `const TOKEN: &'static str = "‹a32›";`},
	{kindNamed, "a.php", `'client_secret' => '‹a24›',`},
	{kindNamed, "a.java", `source.setPassword("‹a24›");`},
	{kindNamed, "a.c", `#define API_KEY "‹a24›"`},
	{kindNamed, "a.cs", `Open("Server=db;User Id=sa;Password=‹a24›;Encrypt=true");`},
	{kindNamed, "a.ts", `fetch("https://api.acme.io/v1?api_key=‹h32›&q=1")`},
	{kindNamed, "a.json", `{"name":"shop","accessToken":"‹w40›"}`},
	{kindNamed, "a.json", `{"body":"{\"password\":\"‹a24›\"}"}`},
	{kindNamed, "a.json", `"api-key": "‹h8›-‹h4›-‹h4›-‹h4›-‹h12›"`},
	{kindNamed, "a.yaml", `  db_password: ‹a24› # production`},
	{kindNamed, "a.ini", "aws_secret_access_key = ‹b40›\r"},
	{kindNamed, "a.ini", "key = ‹a32›"},
	{kindNamed, ".env.example", "SECRET_KEY_BASE=‹h64›"},
	{kindNamed, "a.sh", "export MAPS_KEY=‹h32›"},
	{kindNamed, "a.sh", "deploy --token ‹a24›"},
	{kindNamed, "Dockerfile", "ENV API_TOKEN ‹a24›"},
	{kindNamed, ".npmrc", "//registry.acme.io/:_authToken=‹a36›"},
	{kindNamed, "pom.xml", "<password>‹a24›</password>"},
	{kindNamed, "web.config", `<add key="ApiKey" value="‹a24›"/>`},
	{kindNamed, "a.json", `{"name": "DB_PASSWORD", "value": "‹a24›"}`},
	{kindNetrc, ".netrc", "machine example.com login me password ‹a24›"},
	{kindNetrc, "home/_netrc", "\tpassword Winter‹d4›!\r"},
	{kindNetrc, ".netrc", `default login me password "‹a24›"`},
	{kindNetrc, "ci.sh", `printf "machine api.acme.io\n login me\n password ‹a24›\n" > ~/.netrc`},
	{kindPgpass, ".pgpass", "db.acme.io:5432:shop:app:Winter‹d4›!"},
	{kindPgpass, "pgpass.conf", "localhost:*:*:app:‹a24›\r"},
	{kindPgpass, "Dockerfile", `RUN echo 'db:5432:shop:app:‹a24›' > /root/.pgpass`},
	{kindCurl, "a.sh", `curl -u me:‹a24› "$URL"`},
	{kindCurl, "a.md", `curl -sSu 'me@acme.io:Winter‹d4›!' https://api.acme.io/v1`},
	{kindCurl, "a.sh", `  --user="me:‹a24›" \`},
	{kindCurl, "a.sh", `curl https://api.acme.io -u‹a32›:`},
	{kindCurl, "a.py", `run(["curl", "--user", "me:‹a24›", url])`},
}

// seeds returns every seed. Tokens stand in prose, where only their format gives them away.
func seeds() []seed {
	var list []seed
	for _, token := range tokenSeeds {
		list = append(list, seed{token.kind, "notes.md", "Use " + token.template + " here."})
	}
	return append(list, contextSeeds...)
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

var slot = regexp.MustCompile(`‹(\pL+)(\d*)›`)

// fill draws a value for each slot of a template.
func fill(random *rand.Rand, template string) string {
	const small, capital, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	alphabets := map[string]string{
		"a": small + capital + digits, "b": small + capital + digits + "+/", "w": small + capital + digits + "_-",
		"h": digits + "abcdef", "d": digits, "U": capital + "234567", "L": small + capital, "l": small + digits,
		"B": "023456789ACDEFGHJKLMNPQRSTUVWXYZ",
	}
	return slot.ReplaceAllStringFunc(template, func(text string) string {
		parts := slot.FindStringSubmatch(text)
		if parts[1] == "basic" {
			return base64.StdEncoding.EncodeToString([]byte(fill(random, "app:‹a16›")))
		}
		length, _ := strconv.Atoi(parts[2])
		alphabet, value := alphabets[parts[1]], make([]byte, length)
		for i := range value {
			value[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(value)
	})
}
