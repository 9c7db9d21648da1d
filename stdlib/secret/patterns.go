package secret

// pattern is one format of token.
type pattern struct {
	kind string
	// keywords are the literals, of two bytes or more, that a match starts with.
	keywords []string
	// source is a regular expression that is tried where a keyword starts a
	// word. The secret is its capture group, or else the whole match.
	source string
	// minEntropy, in bits per character, tells a token from filler of the same shape.
	minEntropy float64
}

// Kinds that no provider owns.
const (
	kindAuthorization = "Authorization credential"
	kindCurl          = "password given to curl"
	kindNetrc         = ".netrc password"
	kindPgpass        = ".pgpass password"
	kindNamed         = "value under a secret name"
	kindPrivateKey    = "private key"
	kindURL           = "password in a URL"
)

var patterns = [...]pattern{
	// Clouds and infrastructure.
	{"AWS access key", []string{"AKIA", "ASIA", "ABIA", "ACCA"}, `[A-Z]{4}[A-Z0-9]{16}\b`, 2.5},
	{"AWS Bedrock key", []string{"ABSK"}, `ABSK[A-Za-z0-9+/]{100,}=*`, 4},
	{"Azure storage key", []string{"AccountKey=", "SharedAccessKey="}, `\w+=([A-Za-z0-9+/]{40,}=*)`, 3.5},
	{"Google API key", []string{"AIza"}, `AIza[\w-]{35,}`, 3.5},
	{"Google OAuth secret", []string{"GOCSPX-"}, `GOCSPX-[\w-]{24,}`, 3},
	{"Google OAuth token", []string{"ya29."}, `ya29\.[\w.-]{40,}`, 3.5},
	{"Alibaba Cloud access key", []string{"LTAI"}, `LTAI[A-Za-z0-9]{20}\b`, 3},
	{"DigitalOcean token", []string{"dop_v1_", "doo_v1_", "dor_v1_"}, `do._v1_[a-f0-9]{64,}`, 3},
	{"Heroku key", []string{"HRKU-"}, `HRKU-[\w-]{36,}`, 3},
	{"Fly.io token", []string{"fo1_", "fm2_"}, `f\w\d_[\w+/-]{43,}=*`, 3.5},
	{"Netlify token", []string{"nfp_"}, `nfp_[A-Za-z0-9]{36,}`, 3.5},
	{"Vault token", []string{"hvs.", "hvb.", "hvr."}, `hv.\.[\w-]{24,}`, 3},
	{"Terraform Cloud token", []string{".atlasv1."}, `\.atlasv1\.([\w=-]{60,})`, 3.5},
	{"Pulumi token", []string{"pul-"}, `pul-[a-f0-9]{40,}`, 2.5},
	{"Doppler token", []string{"dp.pt.", "dp.st.", "dp.sa.", "dp.ct."}, `dp\.\w\w\.(?:[\w-]+\.)?[A-Za-z0-9]{40,}`, 3.5},
	{"Tailscale key", []string{"tskey-"}, `tskey-[a-z]+-[A-Za-z0-9-]{24,}`, 3},
	{"Databricks token", []string{"dapi"}, `dapi[a-f0-9]{32}\b`, 2.5},
	{"PlanetScale token", []string{"pscale_"}, `pscale_(?:tkn|pw|oauth)_[\w.=-]{32,}`, 3.5},
	{"Supabase key", []string{"sbp_", "sb_secret_"}, `sbp_[a-f0-9]{40,}|sb_secret_[\w-]{30,}`, 2.5},
	{"Grafana token", []string{"glsa_", "glc_"}, `gl[a-z]+_[\w+/]{32,}=*`, 3.5},
	{"New Relic key", []string{"NRAK-"}, `NRAK-[A-Z0-9]{27,}`, 3},
	{"Sentry token", []string{"sntrys_", "sntryu_"}, `sntry._[\w+/=]{60,}`, 3},

	// Code hosts and package registries.
	{"GitHub token", []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_"}, `gh._[A-Za-z0-9]{30,}`, 3},
	{"GitHub token", []string{"github_pat_"}, `github_pat_\w{50,}`, 3.5},
	{"GitLab token", []string{"glpat-", "gldt-", "glrt-", "glptt-", "glcbt-", "gloas-"}, `gl[a-z]+-[\w-]{20,}(?:\.\w\w\.\w{9})?`, 3},
	{"Atlassian token", []string{"ATATT3", "ATCTT3"}, `AT.TT3[\w=-]{100,}`, 4},
	{"npm token", []string{"npm_"}, `npm_[A-Za-z0-9]{36,}`, 3.5},
	{"PyPI token", []string{"pypi-Ag"}, `pypi-Ag[\w-]{50,}`, 3.5},
	{"RubyGems key", []string{"rubygems_"}, `rubygems_[a-f0-9]{48,}`, 2.5},
	{"Docker Hub token", []string{"dckr_pat_", "dckr_oat_"}, `dckr_.at_[\w-]{27,}`, 3},

	// Model providers.
	{"Anthropic key", []string{"sk-ant-"}, `sk-ant-[\w-]{32,}`, 3.5},
	{"OpenRouter key", []string{"sk-or-v1-"}, `sk-or-v1-[a-f0-9]{64,}`, 3},
	{"OpenAI key", []string{"sk-"}, `sk-(?:(?:proj|svcacct|admin)-[\w-]{32,}|[A-Za-z0-9]{32,})`, 2.5},
	{"Hugging Face token", []string{"hf_"}, `hf_[A-Za-z0-9]{34,}`, 3.5},
	{"Groq key", []string{"gsk_"}, `gsk_[A-Za-z0-9]{48,}`, 3.5},
	{"xAI key", []string{"xai-"}, `xai-[A-Za-z0-9]{70,}`, 4},
	{"Perplexity key", []string{"pplx-"}, `pplx-[A-Za-z0-9]{48,}`, 3},
	{"Replicate token", []string{"r8_"}, `r8_[A-Za-z0-9]{37,}`, 3.5},

	// Payments and commerce.
	{"Stripe key", []string{"sk_live_", "sk_test_", "rk_live_", "rk_test_"}, `.k_[a-z]+_[A-Za-z0-9]{20,}`, 3},
	{"Stripe webhook secret", []string{"whsec_"}, `whsec_[A-Za-z0-9+/]{24,}=*`, 3},
	{"Square token", []string{"sq0atp-", "sq0csp-"}, `sq0...-[\w-]{22,}`, 3},
	{"Shopify token", []string{"shpat_", "shpca_", "shppa_", "shpss_"}, `shp.._[a-fA-F0-9]{32,}`, 2.5},

	// Messaging and workplace tools.
	{"Slack token", []string{"xox", "xapp-"}, `(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{20,}`, 3},
	{"Slack webhook", []string{"hooks.slack.com/"}, `[a-z.]+/(?:services|workflows|triggers)/(?:[A-Z0-9]+/){2,3}([A-Za-z0-9]{20,})`, 2.5},
	{"Discord webhook", []string{"discord.com/api/", "discordapp.com/api/"}, `[a-z.]+/api/(?:v\d+/)?webhooks/\d+/([\w-]{50,})`, 3.5},
	// It starts with the bot's number in base64.
	{"Discord bot token", []string{"MT", "Mj", "Mz", "ND", "NT", "Nj", "Nz", "OD", "OT"}, `[A-Za-z0-9]{24,28}\.[\w-]{6}\.[\w-]{27,}`, 4},
	{"Telegram bot token", []string{":AA"}, `:(AA[\w-]{32,33})(?:[^\w+=-]|$)`, 3.5},
	{"Twilio key", []string{"SK"}, `SK[a-f0-9]{32}\b`, 2.5},
	{"SendGrid key", []string{"SG."}, `SG\.[\w-]{20,24}\.[\w-]{40,}`, 3.5},
	{"Mailgun key", []string{"key-"}, `key-[a-f0-9]{32}\b`, 2.5},
	{"Brevo key", []string{"xkeysib-"}, `xkeysib-[a-f0-9]{64}-\w{16}`, 3},
	{"Linear key", []string{"lin_api_"}, `lin_api_[A-Za-z0-9]{40,}`, 3.5},
	{"Notion token", []string{"ntn_"}, `ntn_[A-Za-z0-9]{40,}`, 3.5},
	{"Postman key", []string{"PMAK-"}, `PMAK-[a-f0-9]{24}-[a-f0-9]{34,}`, 3},

	// Open formats.
	{"age secret key", []string{"AGE-SECRET-KEY-1"}, `AGE-SECRET-KEY-1[A-Z0-9]{58,}`, 3.5},
	{"JSON Web Token", []string{"eyJ"}, `eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.([\w-]{20,})`, 3},
	{kindAuthorization, []string{"Bearer ", "bearer "}, `\w+ ([\w.~+/-]{20,}=*)`, 2.3},
	// The first bytes of a key in base64, for one that has lost its header line:
	// PKCS #1, PKCS #8 (RSA, P-256, Ed25519), SEC 1 and OpenSSH.
	{
		kindPrivateKey,
		[]string{"MII", "MIGHAgEAMB", "MC4CAQAwBQ", "MHcCAQEE", "b3BlbnNzaC1rZXktdjE"},
		`(?:MII...IBA(?:AK|DAN)|MIGH|MC4C|MHcC|b3Bl)[A-Za-z0-9+/]{40,}=*`, 2,
	},
}
