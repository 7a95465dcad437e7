/* The words that tell a secret from what merely stands where one could. */
#include "rules.h"

const struct word_rule context_words[] = {
    /* Values that are never secrets: types, constants, states and the words of a sentence. */
    {ROLE_KEYWORD,
     "true false yes null none nil undefined empty unset enabled disabled auto default always "
     "never optional required string str text bytes int integer number bool boolean any unknown "
     "object char varchar void self this await async new function lambda return typeof expired "
     "invalid missing incorrect wrong denied failed error revoked hidden masked omitted include "
     "inherit prompt ask stdin flag flags option options argument parameter that when will must "
     "can instead only also then please here set reset change changed field file value keep write "
     "read requires needs takes expects expected accepts may have hashed encrypted filtered "
     "nullable confirmed update forgot generate require secured"},
    /* No seed phrase has these. */
    {ROLE_KEYWORD | ROLE_EVERYDAY,
     "the and but for with from not should does was are has been your cannot could would were had "
     "got without which yang dan und der die los las que les des een het dengan untuk dari dalam "
     "ini pada"},
    {ROLE_PLACEHOLDER, "your yours here example placeholder changeme replace replaceme insert "
                       "enter paste redacted todo tbd fixme dummy sample xxx xxxx"},
    {ROLE_TECHNICAL,
     "b sha md aes rsa ed ecdsa hs rs es ps base utf argon pbkdf bcrypt scrypt scram oauth tls "
     "tlsv ssl http ipv pkcs x v rfc iso cve int uint float python node ec k i fido chacha log ext "
     "win amd arm aarch windows office outlook excel exchange edge macos gpt react angular vue "
     "ubuntu debian fedora centos rhel android ios iphone chrome firefox safari postgres "
     "postgresql mysql redis oracle java php dotnet route erc bip secp kernel hmac size go socks "
     "ssha ldap rtx poly edwards curve blake keccak saml openssl ipados crc adler avx fips aws"},
    {ROLE_JARGON,
     "account agent alert analytics api app archive asset audit auth backend backup batch billing "
     "board branch bucket budget build cache campaign catalog channel chart check client cloud "
     "cluster commit config connect console content control core credential customer daily "
     "dashboard data debug demo deploy design desk dev device domain draft driver edge engine "
     "error event export feature final finance fix form front gateway group guest handler hello "
     "import infra input inventory invoice item job lab legacy level lib list local mail manager "
     "market media message meta metric migration mobile model module monitor month network node "
     "office order output package page partition payment payroll phase pipeline plan platform "
     "plugin policy pool portal prod profile project proto proxy quarter query queue region "
     "registry release replica repo report request resource response result review router runner "
     "sales sample sandbox schema script sensor server service session setting sheet shop site "
     "sprint stack staging state status storage store stream support switch sync system table task "
     "team template tenant ticket tool update upload vault version view volume warehouse web week "
     "work year editor supplier vendor owner member partner cashier operator viewer reader writer "
     "tester security transport origin allow type description sensitive noecho protected keepass "
     "keycloak grafana mariadb mongodb wordpress django laravel helm nginx apache tomcat microsoft "
     "azure google moodle zabbix jenkins gitlab"},
    {ROLE_EXTENSION, "txt json yaml yml toml ini conf cfg env pem key crt cer pub p12 pfx jks gpg "
                     "asc age enc md html js ts tsx jsx mjs py go rs rb java c h sh sql xml csv "
                     "log png jpg svg css gz zip pdf db parquet com org net io dev local internal"},
    {ROLE_STORE,
     "env file fd arn vault ref op secret secrets keyring keychain ssm sm cmd exec sha256"},
    {ROLE_SCHEME, "bearer basic token apikey key digest negotiate ntlm oauth bot ssws splunk jwt"},

    {ROLE_LINK, "is was are be now s it its try provided given supplied received got enter type "
                "send sendline 0 7 ist lautet est es e è é era er är jest je jsou este yra adalah "
                "ialah ay son sont sono sind là это typed entered tried actually"},
    {ROLE_LINK | ROLE_EVERYDAY, "to as of or use using with set put into avec con com mit met als "
                                "como comme para pour till til naar zu auf na на ficou"},
    {ROLE_OFFER | ROLE_IDENTIFIER, "coupon promo voucher discount cupom gutschein"},
    {ROLE_PLACE, "for in inside under via within dans für im voor в для user username usuario w di "
                 "em bei op sur у"},
    {ROLE_IDENTIFIER,
     "id ids uuid guid hash sha sha1 sha256 sha384 sha512 md md5 h1 digest checksum sum integrity "
     "fingerprint thumbprint etag nonce cursor commit revision rev request req trace span "
     "correlation session run job build public pub pubkey publishable address cid serial base64 tx "
     "txid mint txn transaction block contract boundary traceparent tracestate version tenant "
     "checkout revert sitekey transfer solana balance program recipient signature"},

    {ROLE_VALUE, "value values parametervalue default string val text"},
    {ROLE_SETS, "environment env e set"},
    {ROLE_PRINTS, "echo printf print yes write-output"},
    {ROLE_PRINTS | ROLE_FILTER, "cat tee"},
    {ROLE_FILTER, "grep egrep rg sed awk jq yq xargs tr cut sort uniq head tail wc rev fold xxd od "
                  "hexdump iconv base32 md5 md5sum shasum sha1sum sha256sum sha512sum cksum dgst "
                  "gzip bc git diff sh bash python python3 node perl ruby nc pbcopy xclip logger"},

    /* prefix_RANDOM is an identifier after these, however long. */
    {ROLE_ID_PREFIX,
     "id req request msg message toolu srvtoolu tool tooluse call fc ctc rs resp response chatcmpl "
     "cmpl gen run step thread asst file batch msgbatch ftjob vs org proj project user usr acct "
     "account cus ch pi pm in sub evt event price txn cs seti order ord inv ws wf job task trace "
     "span session ses sess conv prt dpl prj team pk pub public phc sha sha1 sha256 sha384 sha512 "
     "md5 commit rev build cache pack tmp temp snapshot backup release main master chunk index "
     "layer container node pod deps artifact image doc site client issue ticket error bug invoice "
     "room sprint option choice sheet server host worker i ami vol sg vpc subnet fco ctco cmp"},
    /* And a secret after these, even when short. */
    {ROLE_KEY_PREFIX, "sk rk ak pat key api apikey tok token secret sec auth access live prod test "
                      "sandbox priv private oauth svc server admin bot personal"},
    {0},
};
