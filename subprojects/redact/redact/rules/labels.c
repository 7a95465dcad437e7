/* The words that say a secret follows, and the words that strengthen or cancel them in a name. */
#include "rules.h"

const struct word_rule label_words[] = {
    {ROLE_PASSWORD | ROLE_ENDING,
     "password passwd passphrase passwort kennwort wachtwoord passord salasana adgangskode psk"},
    {ROLE_PASSWORD | ROLE_ENDING | ROLE_EVERYDAY, "pass pwd"},
    {ROLE_PASSWORD | ROLE_EVERYDAY, "secure community contra mk ww koden"},
    {ROLE_PASSWORD,
     "pw assword pword passwordd passwrd pasword passw pswd psswd psw psk passcode requirepass "
     "masterauth sshpass storepass keypass rootpw bindpw rocommunity rwcommunity senha mdp passe "
     "clave contrasena contrasenya contrasinal pasahitza passordet adgangskoden kodeord losenord "
     "salasanan salasanani salasanalla salasanaksi salasanaa parool parooli parola parolam parolu "
     "parol parole heslo hesla heslem heslom haslo geslo lozinka lozinku lozinkom jelszo jelszava "
     "sifre sifra sandi sandinya laluan passwordnya nenosiri wagwoord matkhau mima jelszavam "
     "jelszavad khau cyfrinair slaptazodis password1 password2 nywila kodeordet katalaluan"},
    {ROLE_PASSWORD | ROLE_PHRASE, "passphrase mnemonic mnemonics"},

    {ROLE_SECRET | ROLE_ENDING, "secret token"},
    {ROLE_SECRET, "apikey bearer passkey jwt hmac pepper privkey secreto segredo segreto tokenet "
                  "tokennya tokenem authtok"},
    {ROLE_SECRET | ROLE_ACCOUNT,
     "credential credentials cred creds authorization userpwd passwords credenciales credenciais "
     "credenziali identifiants zugangsdaten anmeldedaten inloggegevens tunnukset kredensial"},
    {ROLE_SECRET | ROLE_ACCOUNT | ROLE_ENDING | ROLE_EVERYDAY, "auth"},
    {ROLE_SECRET | ROLE_EVERYDAY, "pat tok tkn oauth totp"},

    {ROLE_KEY | ROLE_ENDING, "key keys salt sleutel nyckel nyckeln"},
    {ROLE_KEY, "tokens secrets apikeys dsn unauthorized jeton fernet chave chiave llave klucz "
               "kluczem cheia kulcs avain anahtar kunci"},
    {ROLE_KEY | ROLE_PHRASE, "phrase seed keypair"},
    {ROLE_KEY | ROLE_ACCOUNT,
     "login logon logins signin authenticate authentication bcrypt argon2 scrypt pbkdf2 hashpw "
     "checkpw inloggen anmelden einloggen logar logowania zugang accesos acesso pwhash"},
    {ROLE_KEY | ROLE_EVERYDAY, "basic sk ak pk license licence"},

    {ROLE_PARAMETER, "sig signature session sess sid sessid sessionid jsessionid phpsessid csrf "
                     "xsrf code codes verifier assertion ticket appid team response sas p"},
    /* These say nothing of a value, but a password or a seed phrase may be among the next words. */
    {ROLE_ACCOUNT, "connect connection conn pdo user username usuario account bind sign verify "
                   "client basic register ssid ftp smtp imap cwjap pfx jks"},
    {ROLE_ACCOUNT | ROLE_OWNER, "admin administrator root superuser wifi wlan unlock sftp encrypt "
                                "decrypt keystore keychain protected unprotect hash crypt"},
    {ROLE_PHRASE, "words wallet accounts signer deployer broadcast keyring metamask ledger trezor "
                  "phantom restore recover recovery semilla frase palabras palavras mots ecdsa"},
    {ROLE_PIN, "pin otp cvv cvc tan passcode puk cpin"},
    {ROLE_SECRET | ROLE_PIN, "herstelcode herstelcodes wiederherstellungscode "
                             "wiederherstellungscodes gjenopprettingskoder"},
    {ROLE_COOKIE, "cookie cookies"},

    {ROLE_PRIVATE, "api access secret private priv auth app application account admin master root "
                   "client consumer service shared preshared signing sign encryption enc crypto "
                   "cipher aes hmac jwt license licence subscription webhook write ingest deploy "
                   "session unseal recovery security stream activation product seed setup reset"},
    {ROLE_PUBLIC,
     "cache sort partition primary foreign row range hash lookup object host site gpg pgp kms "
     "issue project restore index unique group recv send list export delete edit shard state query "
     "translation file request socket input output id uid bibtex citation message"},
    {ROLE_PUBLIC | ROLE_HARMLESS,
     "public pub publishable idempotency dedup dedupe correlation page next continuation "
     "pagination cursor marker sync resume cancel cancellation lock max min num total eos bos pad "
     "unk design unexpected pull existing checksum spl erc nft list stop"},
    {ROLE_ONE_TIME, "verification otp totp mfa recovery backup security access login auth "
                    "authenticator sms fa scratch pin time emergency"},
    {ROLE_SWITCH, "no ask skip has is show hide prompt without disable"},
    {ROLE_ABOUT,
     "id ids name names file files filename path dir directory url uri endpoint host port server "
     "domain type kind mode method provider scheme format algorithm alg length len size count "
     "limit min max ttl timeout expiry expires expiration lifetime age at policy rules regex "
     "pattern label header prefix suffix env var ref arn version fingerprint thumbprint checksum "
     "digest sha enabled required stdin fd command cmd helper source store location user username "
     "email error message hint placeholder usage budget index alias address audience issuer scope "
     "scopes encoder encoding hasher strength manager backend vault pair last changed updated "
     "created attempts u function class callback handler factory validator interval period history "
     "complexity hash"},
    {ROLE_NEUTRAL, "value val material data string str text base b hex raw plain plaintext new old "
                   "current code field input box textbox confirm confirmation prod production "
                   "staging stage dev test live default"},

    /* These only look as if they ended in a label. */
    {ROLE_EVERYDAY, "bypass compass surpass monkey donkey turkey hockey whiskey hotkey basalt "
                    "pubkey sitekey signingkey"},
    {0},
};

const struct word_rule foreign_labels[] = {
    {ROLE_PASSWORD,
     "密码 密碼 口令 パスは パスワード パスフレーズ 暗証番号 비밀번호 비번 암호 패스워드 арол АРОЛ "
     "озинк пасс contraseñ hasł haśle lösen šifr jelszó parolă parolası slaptažod lykilorð khẩu "
     "ωδικό סיסמ مرور رمز پسورد باسورد ورڈ گذرواژه السر पासवर्ड পাসওয়ার্ড கடவுச்சொல் รหัส პაროლ "
     "աղտնաբառ şifr Şifr fjalëkalim ұпиясөз нууц పాస్ പാസ് ಪಾಸ್ પાસવર્ડ ਪਾਸਵਰਡ"},
    {ROLE_SECRET, "密钥 秘钥 私钥 密鑰 金鑰 私鑰 令牌 授权码 トークン シークレット 秘密鍵 토큰 "
                  "시크릿 비밀키 개인키 окен екрет توكن توکن טוקן टोकन โทเค риватник"},
    {ROLE_KEY, "キー 鍵 키 ключ Ключ clé schlüssel klíč kľúč nøgle nøkkel anahtarı khóa λειδί מפתח "
               "مفتاح کلید कुंजी คีย์"},
    {ROLE_KEY | ROLE_ACCOUNT, "账号 帐号 帳號 登录 登入 ログイン 認証情報 로그인 계정 огин креды "
                              "доступы учётк údaje giriş khoản belépés доступи"},
    {ROLE_KEY | ROLE_PHRASE, "助记词 助記詞 フレーズ ニーモニック 니모닉 시드 фраз немоник wörter"},
    {ROLE_PHRASE, "지갑 ошел гаман 钱包的 錢包的"},
    {ROLE_PIN, "验证码 驗證碼 恢复码 認証コード 인증번호 пин-код подтвержд doğrulama verificaç "
               "verificación vérificat d'accès códigos engångskod ställningskod"},
    {0},
};
