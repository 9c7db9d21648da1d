package risk

import "planhooks/stdlib/agents"

// notShipped are the files that set up sample data, a build or a test run.
var notShipped = []string{
	"**/{seeds,seeders,factories,benchmarks,DataFixtures}/**", "**/{seed,seeds,factories}.*", "**/*-seed.*", "**/*.example.*",
	"**/{vite,vitest,jest,playwright,cypress,webpack}.config.*", ".github/**", ".circleci/**", ".gitlab-ci.yml",
}

// documentsStatus matches an annotation that lists the answers of a route, 401 and 403 among them.
const documentsStatus = `^(@|\[|#\[)(OpenApi|Api\w*Response|ProducesResponseType|SwaggerResponse|OA\\Response)`

// builtins are the gates that a manifest starts from. They are Go and not TOML
// so that no commit waits for them to be parsed.
//
// What a pattern matches is shown as evidence, so it matches no values. Each of its top-level
// alternatives needs a literal of three letters, by which the matcher finds it. \x60 is a backtick.
var builtins = []Gate{
	{
		Name: "auth", Mode: Block,
		Description: "Login, password hashing, tokens, OAuth and auth cookies",
		Exclude:     notShipped,
		Names: []string{
			`\b(auth|authn|authenticat(e|ed|es|ion|or)|oauth|omniauth\w*|oidc|openid|open id|saml|ldap|sso|jwt|jwks|totp|otp|mfa|2fa|two factor|webauthn|passkeys?|passport|lockout)\d*\b`,
			`\b(login|logout|signin|signout|log (in|out)|sign (in|out))\b|^((do|handle|post|user|verify) )?(signup|sign up)\b`,
			`\b(reset|change|update|set|forgot|verify|check|compare|hash|validate) (\w+ )?password\b|\bpassword (reset|hash|policy)`,
			`^passwords?[. /]|^security[/.]|\bsecurity (config|filter)|^security context\b`,
			`\b(access|refresh|bearer|session|api|reset|csrf|magic) (tokens?|link)\b`,
			`\b(verify|validate|check|issue|revoke|rotate) (\w+ )?(token|session|credentials|api key)\b|\btoken middleware`,
			`\bsessions? (controller|middleware|cookie|store)|\b(destroy|invalidate) sessions?\(`,
			`\b(require|load|get) current (active )?user\(|\bregister user\(|\bregistrations? (controller|service)`,
		},
		Guards: []string{
			// Refusals.
			`\b(StatusUnauthorized|Unauthorized(Exception|Error|\()|UNAUTHORIZED|HTTP_401|Unauthenticated|UNAUTHENTICATED|NotAuthenticated|Authentication(Error|Failed|Exception)|BadCredentials)`,
			`(\(|status(_code)? ?[=:] ?)401\b|", 401\)|\bunauthorized\(|:unauthorized\b`,
			// Lifetimes, cookies, lockout and who may sign up.
			`(?i)(token|session|cookie|jwt|otp|login|remember_?me|magic_?link|password_?reset)[_.-]?(max_?age|age|ttl|life_?time|life_?span|duration|expiry|expiration|expires?(_?(in|after))?|timeout|validity|valid_?for)(_?(in_?)?(ms|sec|secs|seconds|minutes|hours|days))?(["'\]]* *(:?=|:|=>)|["'],) *[^ =]`,
			`(?i)(set_?(signed_?)?cookie|\.cookie|cookies(\(\))?\.set)\(($|(\w+, *)?(key=|&http\.Cookie\{Name: *)?["']?\w*(session|auth([^o]|o[^r])|token|jwt|sid\b))`,
			`(?i)(session|csrf|auth)_cookie_\w+ *=|^config\.(remember_for|timeout_in|unlock_in|reset_password_within) =|\baxes_\w+ =`,
			`\bexpiresIn: *["'\d]|\bsession_store :|\bexpire_after:|\bsignOptions\b|\w*TOKEN_TIME\b`,
			`\b(http_?only|httpOnly|HttpOnly|samesite|same_site|sameSite|SameSite)["']? *(=>|[:=])`,
			`(?:^cookie|^session|^cookieOptions)["']? *(: \{|=> \[)|\bhttp\.Cookie\{|^secure: \w`,
			`(\b|_)(lock_?[oO]ut|locked_?([oO]ut|[uU]ntil)|LOCKOUT)\w*|\w*Lock(ed)?([oO]ut|Until)\w*`,
			`(?i)\b\w*(failed_?(login|attempts|sign_?in)|login_?(attempts|failures)|maximum_attempts|password_?min_?length|min(imum)?_?password_?length)\w*`,
			`(?i)\b\w*((allow|enable|disable|open)_?(user_?|new_?)?(sign_?ups?|registrations?|login(_?form)?)|(sign_?ups?|registrations?)_?(enabled|disabled|open|allowed)|require_?(email_?)?(verification|confirmation))\b`,
			// Signing in, and asking whether someone has.
			`(?i)\b(login|log_in|logout|log_out|signin|sign_in|signout|sign_out|authenticate|authenticate_?(user|request|token|client)|(verify|validate)_?(session|credentials))(_?(user|handler|with\w+))?\(`,
			`\b(LoginRequired|Authentication)Middleware\b`,
			`\.([uU]se\(|With\(|Group\(.*, )[\w.]*([aA]uth\b|[aA]uth[A-Z]|[aA]uthenticat)\w*`,
			`\b(jwt|JWT|jose)\.(sign|verify|encode|decode|New|Parse)\w*\(`,
			`\b(login_required|jwt_required|LoginRequiredMixin|[rR]equire_?([aA]uth\w*|[lL]og(in|ged)\w*|[uU]ser|[sS]ession)|[aA]uthMiddleware|AuthGuard|authenticate_\w+!|ensure(Authenticated|LoggedIn))`,
			`\b(req|[rR]equire_?|[mM]ust(Be|Have))([tT]oken|[sS]ign(ed)?_?[iI]n|Auth|Log(in|gedIn))\w*(\(\)|, \w)`,
			`(?i)(\bnot |unless |!)[\w.@?()]*(is_?authenticated|is_?logged_?in|signed_in|logged_in)\b|\bdepends\(\w*(current_\w*user|auth)`,
			`(?i)\b(if|unless|elif)\b.*\b(\w*user|account)\w*\??\.(is_?)?(disabled|banned|suspended|deactivated|locked)`,
			`(?i)(\bnot |!)[\w.]*user\.is_?active\b|\b(if|unless)\b.*\bemail_?verified\b`,
		},
		Added: []string{
			`(?i)\b(bcrypt|bcryptjs|argon2|argon2id|scrypt|passlib|pbkdf2|pbkdf2_hmac)\b[.("']\w*|import (bcrypt|argon2)`,
			`(?i)from (passlib|argon2|bcrypt)|"pbkdf2with`,
			`(?i)(hash|verify|check|compare|make|reset|change|update)_?password(_?hash)?\(|\bset_password\(|(generate|get)_password_hash`,
			`(?i)password_(hash|verify)\(`,
			`(?i)password(_?hash)?\)? *[!=]==? *(["']\b|[a-z]\w*)|\bif\b.*(user|account)\w*\??\.(hashed_?)?password`,
			`(?i)(prefix|startswith|replace|split)\(.*\bbearer ["']`,
			`\b(jwtVerify|SignJWT|SignedString|golang-jwt)\b|import jwt\b|["']jsonwebtoken["']`,
			`(?i)\b(create|generate|issue|verify|validate|decode|revoke)_?(access|refresh|auth|session|reset|api|client|id|jwt|bearer)_?(token|key)\(`,
			`\b(oauth2?|oidc|totp|webauthn|ldap)\.(register\(|check|verify|Validate|Config\b|Access|New|Dial|initialize)`,
			`\b(OAuth2\w+Bearer|TOTP)\(|\bcode_verifier\b`,
			`\b(NextAuth\(|passport\.(use|authenticate))|from (authlib|oauthlib)|from flask_login import .*(LoginManager|login_)`,
			`\b(OIDC|OAUTH2?|ALLAUTH|ACCOUNT|SOCIALACCOUNT)_\w+ = `,
			`(?i)(headers?\.get\(|getheader\(|\bheader\(|headers\[)["']authorization["'](\]? *[^=\], ]|\]?$|, *["']{2})`,
			`(?i)headers\.authorization([^ ]| [^=]|$)|\.BasicAuth\(`,
			`\bsession(\[["':]|\.)(user_id|userId|user)(["']?\])? *= `,
			`(?i)\b(sha\d+|md5)(\.sum\d*)?\((\[\]byte\()?\w*password|\b(verify|validate)_?(token|jwt)\(`,
			`(?i)\bhandle_?(login|logout|signin)\(\w+ |\b(reset|session|auth|access|refresh)_?token *:?= *(secrets|crypto|uuid)\.`,
			`\b(ACCESS|REFRESH|JWT|AUTH)_\w*(EXPIR\w+|TTL|LIFETIME)\w* *=`,
			`\b(authentication_classes|AUTHENTICATION_BACKENDS|AUTH_PASSWORD_VALIDATORS|PASSWORD_HASHERS) = |\bgetServerSession\(`,
			`\buse\(session\(`,
			`(?i)storage\.setItem\(["'](\w*token|jwt)["']|\b(const |exports\.)(login|logout|signin|signout) = async`,
		},
		Ignore: []string{
			`(?i)\bif password *[!=]==? *(none|nil|null|undefined)\b|password(_?hash)? *[!=]==? *(nil|null|undefined)\b[^=]*$`,
			documentsStatus, `(?i)^secure: .*(smtp|mail)`, `\blast login\b`,
			`(?i)[!=]==? *[\w.]*unauthori[sz]ed|password *!==? *[\w.]*(confirm|password2|repeat)`,
		},
	},
	{
		Name: "authorization", Mode: Block,
		Description: "Who may see or do a thing: roles, permissions, owners and tenants",
		Exclude:     notShipped,
		Names: []string{
			`\b(permissions?|perms|acls?|abilit(y|ies)|access control|voter|casl|cancan)\b[^(]*$|^get permissions\b`,
			`\b(permitted|authz|authori[sz](e|ed|es|er|ation)|rbac|access (mode|level))\b`,
			`^polic(y|ies)[/.]|\bpolicy\.(rb|php)|^(guards|voters)/|\.(guard|policy)\.`,
			`^(\w+ )?(can|may) (user )?(view|see|read|edit|write|create|update|delete|destroy|remove|access|manage|modify|change|moderate|invite|share|publish|comment|submit|be \w+ by)\b`,
			`\b(is|has|have|check|require|ensure|assert|verify|enforce|can) (\w+ ){0,3}(access|permissions?|perms?|roles?|owner|ownership|admin|moderator|member|membership|rights|privileges?)\(`,
			`\b(visible|accessible|editable|viewable) (to|by|for)( user)?\(|^is (\w+ )?allowed( to\b|\()`,
			`^(public|open|anonymous|unprotected|protected|exempt) (\w+ )?(paths|routes|urls|endpoints|methods)\b|^access\.`,
		},
		Guards: []string{
			// Questions of who may do a thing.
			`(?i)\b(user_?)?(can|may)_?(user_?)?(view|see|read|edit|write|create|update|delete|destroy|access|manage|modify|admin|moderate|invite|share|publish|be_?\w+_?by)\w*(\([^)]|\?( |\(|$))`,
			`(?i)(\b(if|unless|not|return) [(]?|!|&& |\|\| )[\w.?]*\bcan[._]?(view|see|read|edit|write|create|update|delete|destroy|access|manage|modify|admin|moderate|invite|publish)\w*`,
			`(\b(if|unless|not|return) [(]?|!|&& |\|\| )[\w.?@$>-]*([uU]ser|actor|viewer|member)\??(\.|->)([cC]an|may)[A-Z_]\w+`,
			`\b([cC]an|may)[A-Z_]\w+\((\w+(\.|, ))?\$?(current_?)?([uU]ser|actor|viewer|member)\b`,
			`\b(can|cannot|userCan|[aA]uthorize|isGranted|denyAccessUnlessGranted|policy_scope|accessible_by)[?!]?\(`,
			`\b(can|cannot|authorize)[?!]? [:@]\w+|Gate::\w+\(`,
			`[pP]ermissions?(Service|Checker)?(\.|->)(check|require|assert|ensure|has|can)\w*\(|\bload_and_authorize_resource`,
			`\bskip_authoriz\w+|\b([uU]ser|[vV]iewer)Can[A-Z]\w+\(|\brequire_?[aA]dmin\w+\(|\.restrict\w*\((\w+\.)*user\b`,
			`(?i)\b(has|check|require|requires|ensure|assert|verify|enforce)_?\w*(access|permission|permissions|perm|perms|role|roles|owner|ownership|admin|moderator|privilege|rights|_visibility)(_?(to|for|on|or)\w*)?([?!(]|[,)]|$)`,
			`\b(req|[rR]equire|[mM]ust(Be|Have))([A-Z][a-z]+)?(Admin|Owner|Member|Writer|Reader|Editor|Staff)(\(|, \w)`,
			`(?i)\bis_?\w*(allowed|permitted|authori[sz]ed)(_?to\w*)?[?(]|(\b(if|unless|not) [(]?|!)[\w.?]*\bis_?\w+(allowed|permitted)\b`,
			`(?i)\w*(visible|accessible|editable|viewable)_?(to|by)\b|\bis_?\w*(admin|owner|moderator)\(\w`,
			`(?i)(\b(if|unless|not|return) [?(]?|!|&& |\|\| )[\w.?]*\.(perms?|permissions?)\??\.\w+|user\.perms?\.\w+ = |by_?perm(ission)?s?\(`,
			// Roles, owners and tenants.
			`(?i)(user|member|membership|account|claims|session|actor|principal)\w*(\(\))?\??(\.|_|\[["'])?roles?(["']\])? *([!=]==?|[<>]=? \w|(not )?in\b|\??\.(includes|contains|some)\()`,
			`(?i)role["'\])]* *([!=]==?|(not )?in\b) *[(\[{]?["']?(\w+\.)?(\w*roles?\.?_?)?(admin|owner|superuser|staff|manager|editor|viewer|member|moderator|guest)`,
			`(?i)\bin \w*(user|member)\.(roles|permissions|scopes)\b|\b(permissions|roles|scopes)\??\.(includes|contains)\(`,
			`(?i)\bcontains\(\w+\.(roles|permissions|scopes),`,
			`(?i)\b(if|unless|return|and|or)\b.*\b(is_?(site_?|super_?|team_?)?(admin|administrator|owner|moderator|staff|guest)|is_?super_?user|admin\?)`,
			`(?i)\badmin_?only\b`,
			`(?i)(\.|->|\b)(get)?(author|owner|owned_by|creator|created_?by|user)(\??\.|_)?(id)?(\(\))? *(!==?|===?|is not|is) *([\w.?$@>()-]*[.$@>])?(get)?(current_?)?(user|actor|viewer|session|auth|owner|creator|author)(_?id)?\b`,
			`(?i)user\.(id|pk) *[!=]==? *\w+\.(author|owner|creator|created_?by)|\.get(author|owner|creator)(id)?\(\)\.equals\(`,
			`(?i)\b(tenant|owner|org|organization|workspace|team)_?id *!==? *\w+\??\.|\btenant_?id *[!=]=|\.user_?id *!==? *\w+\.`,
			`(?i)(filter|filter_by|where|\band\b).*\b(tenant|tenant_?id|org_?id|organization_?id)\b *[=:,}]`,
			// Refusals.
			`\b((Status|Http\w*|HTTP\w*|Err\w*|JSON|New)?Forbidden\w*|\w*FORBIDDEN([^:_]|$)|PermissionDenied|PERMISSION_DENIED|AccessDenied\w*|NotAuthorized\w*|Authorization(Error|Exception)|PermissionsException)`,
			`\bforbidden\(|:forbidden\b|(\(|status(_code)? ?[=:] ?)403\b|, 403\)|\bForbid\(`,
			`(?i)(permission|access) denied|not (allowed|authori[sz]ed|permitted) to|(you|user) .*(have|lacks?) (the )?(permission|access)`,
			`(?i)insufficient permission`,
			// What frameworks put on a route.
			`(@|\[)(\w+\.)?(permissions?_required|roles?_required|admins?_(required|only)|staff_member_required|user_passes_test|Roles|RolesAllowed|UseGuards|PreAuthorize|Secured|PermitAll|DenyAll|Public|Authorize|AllowAnonymous|IsGranted)\b`,
			`\b(permission_classes|permission_required|DEFAULT_PERMISSION_CLASSES|\w*(Permission|Access|Admin|Staff|Owner|Private)\w*Mixin|AllowAny|casbin\.|[eE]nforcer\.Enforce\(|permitAll\(|(public|protected|authed|admin|private)Procedure)`,
			`^(skip_)?before_(action|filter) .*(auth|:require|admin|login|permission|owner|access)`,
			`\bmiddleware\((\[.*)?["'](auth|can:|guest|role|permission|admin)|^(preHandler|onRequest|guards): *\[`,
			`(?i)\.(use|with)\([\w.]*(authori[sz]|admin|role|permission|staff|owner|guard)\w*`,
			`\b(request|ant|mvc)Matchers\(.*\)\.\w+\(|\.anyRequest\(\)\.\w+\(|\.(RequireAuthorization|AllowAnonymous)\(`,
			`\bdependencies=\[Depends\(|^permission=[\w"']`,
			// Defaults that make something public.
			`(?i)^(is_?)?(public|private|visibility)\b(["']? *[:=].*\b|.* @)default`,
			`(?i)\bdefault_?\w*(visibility|role|permissions?|privacy|access|public)["']? *(:?=|:) *["'\w]`,
			`(?i)\ballow_?(anonymous|guests?|public)\w*|\b(is_?public|is_?private)["']? *(:?=|:|\?\?|: bool =) *(true|false)`,
			`(?i)^["']?(\w+_|is)?(public|private)(_\w+)?["']?(:| =| +boolean .*@default).*\b(true|false)\b|\bvisibility["']? *(:?=|:) *["'\w.]*public\b|public-read`,
		},
		Added: []string{
			`(?i)\b(create|alter|drop) policy \S+ on\b|(enable|disable) row level security`,
			`(?i)\b(grant|revoke) (all|select|insert|update|delete|usage|execute)\b.* on\b`,
		},
		Removed: []string{`(?i)\btenant_?id *[=:]|(filter|where)\w*\(.*\b(user|owner|author|created_by)(_?id)? *(=|:)( \?",)? *(\w+\.)*(current_)?user\b`},
		Ignore: []string{
			`(?i)permissions?\((\w+\.)?(path|file|dir|folder|mode)|[!=]==? *[\w.]*forbidden|\bnavigator\.|\.can(read|write)?\(\)`,
			documentsStatus, `(?i)(directory|filesystem)_?permission`, `^NEXT_PUBLIC_`,
			`(^|[(,] ?)[A-Z]\w+\.(user_)?id == [A-Z]\w+\.(user_)?id\b`, // a join
			// An answer that tells the client what it may do enforces nothing.
			`^["']\w+["'] *(=>|:) *[$\w.>?-]*\b(can\??|has_perm)\(`,
			`(?i)throttlerguard\)|(type|tag|file|extension|char|scheme|attribute)_?allowed`,
		},
	},
	{
		Name: "data-loss/migration", Mode: Block,
		Description: "Migrations; SQL or ORM calls that drop, alter, truncate or delete",
		Paths: []string{
			"**/migrations/**", "**/db/migrate/**", "**/db/migration/**", "**/alembic/versions/**", "**/migrations.go",
			"**/migration/**/[0-9]*", "**/Migrations/*.{cs,php}", "**/db/changelog/**", "**/drizzle/*.sql",
		},
		Exclude: []string{"**/*.md", "**/__init__.py", "**/.gitkeep", "**/{seeds,seeders}/**", "**/{seed,seeds}.*", ".github/**"},
		Added: []string{
			`\b(DROP (TABLE|COLUMN|DATABASE|SCHEMA|INDEX|VIEW|CONSTRAINT)|ALTER TABLE|DELETE FROM|TRUNCATE TABLE)\b|\bTRUNCATE ["\x60{%$a-z]`,
			`^DELETE$`,
			`\b(drop (table|column|database|schema|index)|alter table|truncate table)\b|\bdelete from \S+( where\b| *[;"'\x60]|$)`,
			`^truncate \w+( cascade)?;|^(Drop|Alter) Table .*;`,
			`\.(objects|query)\b.*\.delete\(|\.(filter|filter_by|all)\(.*\)\.delete\(|\bdb\.delete\(\w+\)(\.where|;$)|\bawait db\.delete\(\w+\)$`,
			`\bsession\.exec\w*\(delete\(|^\)?\.delete\(\)$`,
			`\b(drop_all|drop_table|drop_column|drop_collection|delete_many|delete_one|deleteMany|deleteOne|DeleteMany|DeleteOne|dropTable|dropTableIfExists|dropColumn|dropDatabase|DropTable|DropColumn|deleteFrom|AndDelete|findByIdAndDelete|destroy_all|delete_all)\(`,
			`\b(db|DB|tx)\.(\w+\(.*\)\.)?Delete\(`,
			`\.destroy\(\{ *(where|truncate)|\.sync\(\{ *(force|alter): *true|\bknex\(.*\.(del|delete|truncate)\(`,
		},
		Ignore: []string{`(fmt\.Errorf|errors\.Newf)\("drop `},
	},
	{
		Name: "audit/security", Mode: Block,
		Description: "Audit logs, encryption and handling of personal data",
		Exclude:     notShipped,
		Added: []string{
			`(?i)\baudit_?(log|logger|trail|event|entry|service)s?(\.\w+)*[({]|\baudit\.(log|record|write|emit|info|event)\w*\(`,
			`(?i)\b(log|record|write|create|emit)_?audit\w*\(|(into|from|update) audit_\w+`,
			`(?i)(\b|_)(encrypt|decrypt)(_\w+|data|field|string|value|oaep)?\(`,
			`\b(Fernet\(|AESGCM\(|AES\.new|aes\.NewCipher|cipher\.New\w+|chacha20poly1305\.New|secretbox\.(Seal|Open)|rsa\.GenerateKey|createCipher\w*|createDecipher\w*)`,
			`from cryptography\b`,
			`\bInsecureSkipVerify *[:=] *true|\bverify *= *False|rejectUnauthorized: *false|@csrf_exempt|CrossOriginProtection`,
			`\b(hmac\.(New|new|Equal|compare_digest)|createHmac|timingSafeEqual|ConstantTime\w+)\(`,
			`(?i)\b(anonymi[sz]e|pseudonymi[sz]e)_?(user|customer|account|ip|email)\w*\(|(mask|redact|scrub)_?pii`,
			`(?i)[._](ssn|social_?security_?number|date_?of_?birth|passport_?number|card_?number)\b`,
			`(?i)\b(ssn|date_?of_?birth|card_?number) *[:=]`,
		},
		Removed: []string{`(?i)\baudit_?(log|logger|trail)?(\.\w+)*\(|\b(log|record|write)_?audit\w*\(|\bencrypt\(`},
	},
	{
		Name: "external-provider", Mode: Block,
		Description:      "A provider's SDK or webhook; any other new dependency only warns",
		Dependencies:     []string{Providers},
		WarnDependencies: []string{"**"},
		Added: []string{
			`^(import|from) (stripe|twilio|sendgrid|boto3|braintree|paypal\w*|openai|anthropic|slack_sdk|firebase_admin|google\.cloud)\b`,
			`(from |require\(|import )["'](stripe|twilio|openai|resend|firebase-admin|aws-sdk|@(stripe|sendgrid|aws-sdk|paypal|slack|anthropic-ai|google-cloud)/[\w-]+)["']`,
			`"github\.com/(stripe|twilio|sendgrid|aws|slack-go|openai|anthropics)/[\w-]+|"cloud\.google\.com/go`,
			`\bstripe\.(api_key|Key|\w+(\.\w+)*[({])|\bnew (Stripe|Twilio|OpenAI|S3Client)\(|\bboto3\.(client|resource)\(`,
			`\.NewFromConfig\(|https://api\.(stripe|twilio|sendgrid|openai|anthropic|paypal|mailgun)\.(com|net)`,
			`(?i)webhooks?\.construct_?event|\b(handle|verify|process)_?\w*webhook\w*\(|\b\w*webhook_?handler\(`,
			`(?i)(def|func|function) \w*webhook\(|\(["'][\w/ ]*/webhooks?\b|stripe-signature|x-hub-signature|hooks\.slack\.com`,
		},
	},
	{
		Name: "public-contract", Mode: Block,
		Description: "HTTP routes; OpenAPI, protobuf and GraphQL schemas",
		Paths: []string{
			"**/*.proto", "**/*.graphql", "**/*.graphqls", "**/*.gql", "**/*{openapi,swagger}*.{json,yaml,yml}",
			"**/openapi/**/*.{json,yaml,yml}",
		},
		Exclude: []string{".github/**", "**/openapitools.json"},
		Added: []string{
			`^@\w+\.(route|api_route|websocket|get|post|put|patch|delete)\((["'](/[^"']*)?["']|$|path=)`,
			`\.(add_url_rule|add_api_route|include_router|register_blueprint)\(|\.add_(resource|route|get|post)\(.*["']/`,
			`^web\.(get|post|put|patch|delete)\(["']/`,
			`(^|\[)(re_)?path\(r?["'][^"']*["'],|\brouter\.register\(r?["']|^@(action|api_view)\((methods|detail|\[)`,
			`\.(HandleFunc|Handle)\("(\w+ )?/[^"]*"|\.(GET|POST|PUT|PATCH|DELETE)\("[^"]*",`,
			`\b([rmfg]|mux|app|api|group|v\d|\w*[rR]outer)(\.With\(.*\))?\.(Get|Post|Put|Patch|Delete|Route|Mount)\("/[^"]*",`,
			`\b(app|server|fastify|routes|\w*[rR]outer)\.((get|post|put|patch|delete|all)\((["'\x60]/[^"'\x60]*["'\x60],|$)|(route|use)\(["']/|route\(\{)`,
			`^@(Get|Post|Put|Patch|Delete|Controller|(Get|Post|Put|Patch|Delete|Request)Mapping)\(`,
			`^(get|post|put|patch|delete) ["'][^"']*["'], to:`,
			`^Route::(get|post|put|patch|delete|any|match|resource|apiResource)\(|^#\[Route\(|^@(GET|POST|PUT|PATCH|DELETE)$`,
			`^\[Http(Get|Post|Put|Patch|Delete)\b|^resources? :\w+`,
			`^export (async function|function|const) (GET|POST|PUT|PATCH|DELETE)\b|function \w+\(\w+: NextApiRequest`,
			`^export default (async )?function handler\(req\b`,
			`^"?(openapi|swagger)"?: *["']?[23]\.|^(extend )?type (Query|Mutation|Subscription) \{`,
		},
		Guards: []string{
			`\b(app|server|fastify|routes|\w*[rR]outer)\.(get|post|put|patch|delete|all)\(($|["']/.*, \[$)`,
			`\.Group\("[^"]*", [\w.]+[(),]|^Route::middleware\(|^pipe_through\b`,
		},
		Removed: []string{
			`^@\w+\.(route|get|post|put|patch|delete)\(["']/[^"']*|^(re_)?path\(r?["'][^"']*["'],`,
			`\.(HandleFunc|GET|POST|PUT|PATCH|DELETE|Get|Post|Put|Patch|Delete)\("(\w+ )?/[^"]*", *[a-z]`,
			`\b(app|router)\.(get|post|put|patch|delete)\(["']/[^"']*["'],|^@(Get|Post|Put|Patch|Delete)\(`,
			`^export (async function|const) (GET|POST|PUT|PATCH|DELETE)\b`,
			`^Route::(get|post|put|patch|delete)\(|^#\[Route\(|^@(GET|POST|PUT|PATCH|DELETE)$|^@(Get|Post|Put|Patch|Delete)Mapping\b`,
			`^resources? :\w+|^(r|g|group|\w*[rR]outer)\.[uU]se\([\w.]+(\(\))?\)`,
		},
		Ignore: []string{
			`^"?(version|description|summary|title|example)"?: *["'\d|>]|^(description|summary): [A-Z]\w* \w|[cC]lient\.(GET|POST|PUT|PATCH|DELETE)\(`,
			`(?i)\.(group\("[^"]*", |use\()[\w.]*(cors|log\b|logg|gzip|compress|recover|json|pars)\w*(\(\))?\)`,
		},
	},
	{
		Name: "weakening-validation", Mode: Block,
		Description: "Checks removed and not put back elsewhere in the commit",
		Exclude:     notShipped,
		Removed: []string{
			`\braise (\w+\.)*[A-Z]\w*|: raise$|^assert\b|\bthrow (new \w+|\w+\()|\brequired=True|\babort\(4\d\d`,
			`\breturn\b.*\b(errors\.New|fmt\.Errorf)\(|\breturn (\w+, )*(\w+\.)?[eE]rr[A-Z]\w*`,
			`\b(StatusBadRequest|StatusUnauthorized|StatusForbidden|StatusUnprocessableEntity|HttpResponseBadRequest|HttpResponseForbidden)\b`,
			`\.(status|sendStatus)\(4(00|01|03|22)\)`,
			`\b(validate|Validate|sanitize|Sanitize|is_valid|isValid|IsValid|full_clean|safeParse)\w*\(|[sS]chema\.parse\(`,
			`\bif (not |[(]?!)[\w.]*[vV]alid\b`,
			`^@(\w+_required|validator|field_validator|model_validator|validates|csrf_protect|UseGuards|NotNull|NotBlank|NotEmpty|Valid)\b`,
			`^@Is[A-Z]\w+|^validates? :\w+|\b(binding|validate):"required`,
			`\bField\(.*\b(gt|ge|lt|le|min_length|max_length|pattern)=|\bvalidators=\[.*(Required|Validator|validate_)`,
			`\bz\.\w+\(\).*\.(min|max|email|regex|uuid|positive)\(|^\.(email|regex)\(|^\.(min|max)\([\dA-Z]`,
		},
		Ignore: []string{
			`^(import|from) |^\w+,$|^@IsOptional|Not(Yet)?Implemented|UnsupportedOperation|NotFound|DoesNotExist|StopIteration|SystemExit|%w|, err\)|\bfrom (e|exc|err)$`,
			`^assert (.* is not None|isinstance)|\bValidateIf\(|(?i:sanitize\w*for_?(sort|search|display|log))`,
		},
	},
	{
		Name: "high-blast", Mode: Block,
		Description: "The agents' settings, hooks, planhooks.toml and a skill's engine scripts",
		Paths: []string{
			"**/planhooks.toml", agents.ListName, "hooks/**", ".agents/hooks/**",
			"skills/**/*.{py,sh,js,mjs,ts,lua}",
			".{claude,codex,gemini,cursor,github,agents,opencode}/skills/**/*.{py,sh,js,mjs,ts,lua}",
		},
		Exclude: []string{"**/*.md", "hooks/**/use[A-Z_-]*.{js,ts}", "hooks/**/*.{jsx,tsx}", "hooks/index.{js,ts}"},
	},
	{
		Name: "workflow-engine", Mode: Block,
		Description: "Skills, agents and rules that steer the agent",
		Paths: []string{
			"skills/*/SKILL.md", "skills/*/{subagents,agents}/*.md", "agents/*.md", "rules/*.md",
			".{claude,codex,gemini,cursor,github,agents,opencode}/{skills/*/SKILL.md,skills/*/subagents/*.md,skills/*/agents/*.md,agents/*.md,rules/**/*.md,rules/**/*.mdc}",
		},
		Exclude: []string{
			"**/{README,readme,Readme}*", "**/{template,TEMPLATE,_template}.md", "**/*[._-]{template,TEMPLATE}.md",
			"**/skills/{template,_template,templates}/**",
		},
	},
}
