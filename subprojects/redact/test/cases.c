#include "cases.h"

#include <stddef.h>

const char *const cases[] = {
    /* Vendors' tokens */
    "«ghp_{a:36}»",
    "echo «sk-ant-api03-{u:93}AA» | pbcopy",
    "Client(\"«AKIA{c:16}»\")",
    "use «glpat-{u:20}», the old one was revoked.",
    "«eyJ{u:33}.eyJ{u:60}.{u:43}».",
    "https://hooks.slack.com/services/T{c:10}/B{c:10}/«{a:24}»",
    "https://example.com/api/webhooks/{d:19}/«{u:68}»?wait=1",
    "https://api.telegram.org/bot{d:10}:«AA{u:33}»/getMe",
    "«{a:3}8Q~{a:34}» «SK{h:32}» «{h:32}-us14»",

    /* Tokens of vendors that no table knows */
    "try «zorb_{a:36}» now",
    "«acme_live_{a:20}»",
    "«qx_{h:48}»",
    "(\"«ptq_{a:16}+{a:12}/{a:13}=»\")",
    "here you go: «Ab1{a:37}»",

    /* Where a token can start */
    "密钥是«ghp_{a:36}»请勿泄露",
    "printf 'a\\n«ghp_{a:36}»\\nb'",
    "?next=%2Fa%3Fv%3D«ghp_{a:36}»",
    "\\u001b[32m«zorb_{a:36}»\\u001b[0m",
    "/tmp/cache/«hf_{a:34}»",
    "«npm_{a:36}»,«npm_{a:36}»",
    "TOKEN=[REDACTED] «ghp_{a:36}»",

    /* Assignments */
    "PGPASSWORD=«postgres» psql -h db",
    "export DB_PASS='«a b;c&d»' && make",
    "SECRET_KEY_BASE=«{h:64}» rails s",
    "cd app&&AUTH_TOKEN=«{h:32}»;npm test",
    "TOKEN=${TOKEN:-«{h:32}»} ./deploy.sh",
    "PASSWORD='«it'\\''s mine»' ./run",
    "PASSWORD=\"«wait...what9»\" ./run",
    "$env:API_KEY = \"«{a:24}»\"",
    "ENV API_TOKEN «{a:24}»",
    "const API_KEY: &str = \"«{a:24}»\";",
    "key = process.env.API_KEY || \"«{a:24}»\";",
    "ENV['SMTP_PASS'] ||= '«Orchid_69»'",
    "secret = SecretStr(\"«{a:24}»\")",
    "java -Ddb.password=«hunter2» -jar app.jar",
    "VAULT_SECRET_ID=«{h:8}-{h:4}-{h:4}-{h:4}-{h:12}»",
    "PIN=«4821» ./unlock",

    /* Calls */
    "requests.get(url, auth=(\"bob\", \"«hunter2»\"))",
    "define('DB_PASSWORD', '«hunter2»');",
    "mysqli_connect(\"localhost\", \"root\", \"«hunter2»\", \"shop\")",
    "builder.apiKey(\"«{a:24}»\").build()",

    /* Structured text */
    "{\"user\": \"ann\", \"password\": \"«a\\\"b c9»\", \"port\": 5432}",
    "curl -d \"{\\\"client_secret\\\":\\\"«{h:32}»\\\",\\\"scope\\\":\\\"read\\\"}\"",
    "{\"tokens\": [\"«{h:32}»\", \"«{h:32}»\"]}",
    "db:\n  password: «swordfish»\n  host: db.internal",
    "api_token: |\n  «{h:40}»\nregion: eu",
    "password:\n  «hunter2»\nuser: ann",
    "- name: DB_PASSWORD\n  value: \"«hunter2»\"",
    "passphrase: «correct horse battery staple»\ncipher: aes",
    "<password>«hunter2»</password>",
    "<add key=\"ApiKey\" value=\"«{h:32}»\" />",
    "<key>Password</key>\n<string>«hunter2»</string>",
    "kind: Secret\ndata:\n  url: «{a:22}==»\ntype: Opaque",
    "data:\n  url: «{a:22}==»\nkind: Secret\n",
    "db.internal:5432:shop:app:«hunter2»",
    "machine example.com login ci password «hunter2»",
    "%22password%22%3A%22«hunter2»%22",

    /* Headers */
    "curl -H \"Authorization: Bearer «{h:32}»\" https://example.com",
    "Authorization: Custom «{a:32}»",
    "OTEL_EXPORTER_OTLP_HEADERS=\"Authorization=Basic%20«{a:27}=»\"",
    "Authorization: AWS4-HMAC-SHA256 SignedHeaders=host, Signature=«{h:64}»",
    "X-Vault-Token: «{a:24}»",
    "Cookie: theme=dark; sid=«{h:32}»; lang=en",
    "Set-Cookie: id=«{a:32}»; Path=/; HttpOnly",

    /* Addresses */
    "git clone https://ci:«hunter2»@example.com/a.git",
    "https://oauth2:«{h:32}»@example.com/a.git (fetch)",
    "https://«{h:40}»@example.com/a.git",
    "postgres://app:«p@ssw0rd»@db/app",
    "postgres://app:«pa/ss#w0rd»@db/app",
    "https://aws:«{a:1500}»@example.com/simple/",
    "app:«hunter2»@tcp(db:3306)/app",
    "https://example.com/?page=2&access_token=«{h:32}»&limit=5",
    "https://example.com/cb?code=«{a:24}»&state=abc",
    "https://example.com/reset-password/«{h:32}»",
    "Server=db;User Id=sa;Password=«hunter2»;Encrypt=true",

    /* Commands */
    "curl -fsSu admin:«hunter2» https://example.com",
    "curl -u «{h:32}»: https://example.com",
    "mysql -u mysql -p«hunter2» shop",
    "ssh host \"mysqldump -p'«a b!c»' shop\"",
    "[\"docker\", \"login\", \"-u\", \"ci\", \"-p\", \"«hunter»\"]",
    "sshpass -p «raspberry» ssh -p 2222 pi@host",
    "unheard-of -u admin -p «hunter2»",
    "deploy --auth-token «{h:32}» --region eu",
    "kubectl create secret generic db --from-literal=url=«{a:11}1» --from-literal=user=admin",
    "rabbitmqctl add_user bob «swordfish»",
    "htpasswd -nbB admin «swordfish»",
    "smbclient //host/share -U bob%«swordfish»",
    "sqlplus scott/«tiger»@orcl",
    "CREATE USER a IDENTIFIED BY '«swordfish»';",
    "poetry config pypi-token.internal «{h:40}»",
    "openssl pkcs12 -passin pass:«hunter2» -nodes",
    "AUTH «hunter2»",

    /* Standard input */
    "echo «swordfish» | sudo -S apt-get update",
    "printf '%s' '«{h:32}»' | docker login --password-stdin",
    "echo root:«swordfish» | chpasswd",
    "echo «swordfish» | ssh host 'sudo -S reboot'",
    "gh auth login --with-token <<< «{h:40}»",
    "docker login --password-stdin <<EOF\n«{h:32}»\nEOF",
    "echo «{h:32}» > ~/.vault-token",
    "echo -n admin:«hunter2» | base64",

    /* Private keys */
    "{-}BEGIN RSA PRIVATE KEY{-}\n«{b:64}\n{b:64}\n{b:6}==»\n{-}END RSA PRIVATE KEY{-}\ndone",
    "\"{-}BEGIN PRIVATE KEY{-}\\n«{b:64}\\n{b:64}»\\n{-}END PRIVATE KEY{-}\\n\"",
    "{-}BEGIN RSA PRIVATE KEY{-}\nProc-Type: 4,ENCRYPTED\n\n«{b:64}\n{b:5}»…",
    "…«{b:9}\n{b:64}»\n{-}END EC PRIVATE KEY{-}",
    "Private-Lines: 2\n«{b:64}\n{b:64}»\nPrivate-MAC: x",

    /* Cut short */
    "please rotate «ghp_{a:12}»…",
    "./smoke.sh «zorb_A1{a:14}»... -> 0 targets",
    "export DB_PASSWORD=\"«hunter2»... -> 0 targets",
    "{\"client_secret\": \"«{a:11}1»",
    "git clone https://deploy:«hunter2»…",

    /* Sentences */
    "401 Incorrect API key provided: «{h:32}». See your settings.",
    "API key '«{a:24}»' has been suspended",
    "the password for staging is «hunter2», thanks",
    "the passphrase is \"«correct horse battery»\"",
    "use «hunter2» as the password",
    "creds are admin / «hunter2» on the box",
    "log in as admin/«hunter2»",
    "the token for the test org:\n```\n«{h:40}»\n```",
    "密码是«hunter2»，请登录",
    "Contraseña: «hunter2»",

    /* Identifiers */
    "git checkout {h:40} && git cherry-pick {h:7}",
    "/home/ann/.claude/{h:8}-{h:4}-{h:4}-{h:4}-{h:12}.jsonl",
    "docker pull ghcr.io/acme/app:v2@sha256:{h:64}",
    "\"integrity\": \"sha512-{b:86}==\"",
    "request_id=req_{a:24} toolu_01{a:22} chatcmpl-{a:29}",
    "token refresh failed for session {h:8}-{h:4}-{h:4}-{h:4}-{h:12}",
    "traceparent: 00-{h:32}-{h:16}-01",
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI{b:43} ann@box",
    "{-}BEGIN CERTIFICATE{-}\n{a:64}\n{a:40}\n{-}END CERTIFICATE{-}",
    "key: cargo-linux-{h:8} idempotency_key={h:32}",
    "kind: ConfigMap\ndata:\n  mode: fast2go\n",

    /* References and placeholders */
    "curl -H \"Authorization: Bearer $API_TOKEN\" -u \"ci:${CI_PASSWORD}\" example.com",
    "export GH_TOKEN=\"$(gh auth token)\"; PASSWORD=`pass show db`",
    "password: {{ .Values.auth.password | b64enc }}",
    "API_KEY= PASSWORD=\"\" TOKEN=%TOKEN% ./run.sh",
    "API_KEY=your-api-key-here TOKEN=<token> GH=ghp_xxxxxxxxxxxxxxxxxxxxxxxx KEY=sk-...",
    "postgres://user:password@localhost:5432/db",
    "docker build --secret id=npmrc,src=.npmrc .",
    "TOKEN_FILE=/run/secrets/t TOKEN_URL=https://example.com PASSWORD_MIN_LENGTH=12 PWD=/home/ann",

    /* Code */
    "def login(user: str, password: str) -> Token:",
    "token = lexer.next_token(); api_key = os.environ[\"API_KEY\"]",
    "connect(user=user, password=password)",
    "name = input(\"Password: \") + other(\"x1y2z3\")",
    "{\"password\": \"Enter your password\"}",
    "cargo test auth::token::tests::expiry",
    "#define CKA_TOKEN 0x00000001UL",
    "max_tokens=4096 input_tokens: 123456",

    /* Other commands and sentences */
    "docker run -u 1000:1000 -p 8080:80 app",
    "mysql -u root -p shop -P 3306",
    "docker login --password-stdin registry.example.com < pw.txt",
    "grep -rn \"password\" src/ | grep -v \"token:\" | head",
    "grep -l \"{-}BEGIN RSA PRIVATE KEY{-}\" *",
    "git switch -c sk-learn-upgrade-and-cleanup",
    "the password is hashed with argon2id and the token is HS256-signed",
    "Invalid token: expired. Wrong password! 5 passed; PASS: TestTokenRefresh",
    "トークンの有効期限を確認してください…",
    NULL,
};
