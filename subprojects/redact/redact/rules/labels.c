/* The words that say a secret follows, and the words that strengthen or cancel them in a name. */
#include "rules.h"

const struct word_rule label_words[] = {
    {ROLE_PASSWORD | ROLE_ENDING, "password passwd passphrase passwort"},
    {ROLE_PASSWORD | ROLE_ENDING | ROLE_EVERYDAY, "pass pwd"},
    {ROLE_PASSWORD, "pw pword passwrd pasword pswd psw psk passcode requirepass masterauth sshpass "
                    "storepass keypass rootpw bindpw kennwort wachtwoord senha mdp passe clave "
                    "contrasena rocommunity rwcommunity"},
    {ROLE_PASSWORD | ROLE_PHRASE, "passphrase mnemonic"},

    {ROLE_SECRET | ROLE_ENDING, "secret token"},
    {ROLE_SECRET, "apikey bearer passwords passkey jwt hmac pepper privkey"},
    {ROLE_SECRET | ROLE_ACCOUNT, "credential credentials cred creds authorization userpwd"},
    {ROLE_SECRET | ROLE_ACCOUNT | ROLE_ENDING | ROLE_EVERYDAY, "auth"},
    {ROLE_SECRET | ROLE_EVERYDAY, "pat tok tkn oauth totp"},

    {ROLE_KEY | ROLE_ENDING, "key"},
    {ROLE_KEY, "keys tokens secrets apikeys salt dsn unauthorized jeton fernet"},
    {ROLE_KEY | ROLE_PHRASE, "phrase"},
    {ROLE_KEY | ROLE_ACCOUNT, "login logon signin authenticate authentication"},
    {ROLE_KEY | ROLE_EVERYDAY, "basic sk ak license licence"},

    {ROLE_PARAMETER, "sig signature session sess sid sessid sessionid jsessionid phpsessid csrf "
                     "xsrf code codes verifier assertion ticket appid team response sas p"},
    {ROLE_PARAMETER | ROLE_ACCOUNT, "connect connection pdo"},
    {ROLE_NEUTRAL, "sign verify encode decode"}, /* jwt.sign(claims, VALUE) */
    {ROLE_PIN, "pin otp cvv cvc passcode"},
    {ROLE_COOKIE, "cookie cookies"},

    {ROLE_PRIVATE, "api access secret private priv auth app application account admin master root "
                   "client consumer service shared preshared signing sign encryption enc crypto "
                   "cipher aes hmac jwt license licence subscription webhook write ingest deploy "
                   "session unseal recovery security stream activation product seed"},
    {ROLE_PUBLIC, "cache sort partition primary foreign row range hash lookup object host site gpg "
                  "pgp kms issue project restore index unique group recv send list export delete "
                  "edit shard state query translation file request socket input output"},
    {ROLE_PUBLIC | ROLE_HARMLESS,
     "public pub publishable idempotency dedup dedupe correlation page next continuation "
     "pagination cursor marker sync resume cancel cancellation lock max min num total eos bos pad "
     "unk design unexpected"},
    {ROLE_ONE_TIME, "verification otp totp mfa recovery backup security access login"},
    {ROLE_SWITCH, "no ask skip has is show hide prompt without disable"},
    {ROLE_ABOUT,
     "id ids name names file files filename path dir directory url uri endpoint host port server "
     "domain type kind mode method provider scheme format algorithm alg length len size count "
     "limit min max ttl timeout expiry expires expiration lifetime age at policy rules regex "
     "pattern field label header prefix suffix env var ref arn version fingerprint thumbprint "
     "checksum digest sha enabled required stdin fd command cmd helper source store location "
     "user username email error message hint placeholder usage budget index alias address "
     "audience issuer scope scopes encoder encoding hasher strength manager backend vault pair"},
    {ROLE_NEUTRAL,
     "value val material data string str text base b hex raw plain plaintext new old current "
     "confirm confirmation prod production staging stage dev test live default"},

    /* These only look as if they ended in a label. */
    {ROLE_KEYWORD, "bypass compass surpass monkey donkey turkey hockey whiskey hotkey pubkey"},
    {0},
};

const struct word_rule foreign_labels[] = {
    {ROLE_PASSWORD,
     "密码 密碼 口令 パスワード 비밀번호 암호 пароль Пароль contraseña hasło lösenord şifre"},
    {ROLE_SECRET, "密钥 秘钥 金鑰 令牌 トークン シークレット 토큰 токен Токен"},
    {ROLE_KEY, "キー 키 ключ Ключ clé schlüssel"},
    {0},
};
