/* Commands that take a secret where no label says so. Flags such as --password need no row.
 *
 * A usage is a list of steps. A word or flag, or a|b for either, waits for that argument; others
 * may come between. The case of a flag matters. These take the next argument:
 *
 *   <arg>          one that is no flag, and is public
 *   <secret>       a secret; after a flag also as -pVALUE or --flag=VALUE
 *   <joined>       the same, but only as -pVALUE
 *   <likely>       a secret, unless it is a plain word, a port or a setting
 *   <random>       a secret, if it is random
 *   <strong>       each of the next few that looks like a password
 *   <user:secret>  with the separator that is written there
 *   <account>      the next with a colon or a slash, unless the secret is a plain word
 *   <name=secret>  each such argument from here on
 *   <cookies>      name=value; name=value
 *   <last>         the command's last argument
 *   <stdin>        no argument: what is echoed or redirected into the command */
#include "rules.h"

const struct tool_rule tool_rules[] = {
    /* Any tool */
    {"login signin auth authenticate",
     {"-p|-P <likely>", "-k|-t|-w|-s <random>", "-p|--with-token <stdin>"}},
    {"log logged logging sign signed",
     {"in|into as|with <account>", "in|into / <likely>", "in|into <strong>"}},
    {"u user username", {"-p|-P|-w <likely>", "-k <random>"}},
    {"publish upload register apikey", {"-p|-k|-t|-T|-r <random>"}},
    {"secret secrets",
     {"set|put|create|add <stdin>", "set|put|create|add -b|--body|--value|--data|-v <secret>",
      "set|put|create|add <name=secret>", "set|put|add <arg> <likely>"}},

    /* HTTP and file transfer */
    {"curl", {"-u|--user|-U|--proxy-user|-E|--cert <user:secret>", "-b <cookies>"}},
    {"http https xh httpie httpx", {"-a <user:secret>"}},
    {"ab", {"-A|-P <user:secret>", "-C <cookies>"}},
    {"lftp", {"-u <user,secret>"}},
    {"smbclient rpcclient smbget smbcacls winexe", {"-U|--user <user%secret>"}},
    {"mc mcli", {"set|add <arg> <arg> <arg> <secret>"}},
    {"rclone", {"obscure <secret>"}},

    /* Databases and queues */
    {"mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlshow mysqlpump mysqlbinlog mysqlsh "
     "mariadb mariadb-dump mariadb-admin mariadb-import mariadb-check mariadb-backup mariabackup "
     "xtrabackup mycli",
     {"-p <joined>", "password <secret>"}},
    {"mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat mongotop cqlsh "
     "cypher-shell beeline couchbase-cli cbq iotdb taos",
     {"-p <secret>"}},
    {"redis-cli valkey-cli keydb-cli redis-benchmark", {"-a <secret>", "auth <last>"}},
    {"sqlcmd bcp osql tsql sqsh mssql-cli mosquitto_pub mosquitto_sub ipmitool zip unzip",
     {"-P <secret>"}},
    {"isql db2 rasdial nssm adduser hdbuserstore kamctl", {"<arg> <strong>"}},
    {"sqlplus sqlcl expdp impdp rman sqlldr", {"<user/secret>"}},
    {"etcdctl transmission-remote", {"--user|-u|-n <user:secret>"}},
    {"influx codecov k3s", {"-t|-p <secret>"}},
    {"rabbitmqctl", {"add_user|change_password|authenticate_user <arg> <secret>"}},
    {"neo4j-admin", {"set-initial-password <secret>"}},
    {"identified", {"by <likely>"}}, /* SQL */

    /* Containers, clouds and secret stores */
    {"docker podman buildah skopeo nerdctl helm oras crane oc cf az fly argocd jf",
     {"login -p <secret>"}},
    {"kubectl", {"secret --from-literal <name=secret>"}},
    {"vault bao wandb", {"login|unseal <likely>", "put|patch <name=secret>"}},
    {"aws", {"put-parameter --value <likely>"}},
    {"vercel netlify", {"env add <stdin>"}},
    {"pulumi", {"set --secret <arg> <secret>"}},
    {"ansible-vault", {"encrypt_string <likely>", "view|decrypt|encrypt|edit <stdin>"}},
    {"consul nomad serf", {"-encrypt <secret>"}},
    {"drush", {"upwd|user:password <arg> <secret>"}},
    {"nuget dotnet", {"push -k <secret>", "setapikey <secret>", "source -p <secret>"}},
    {"bundle", {"config <account>"}},
    {"poetry", {"config <arg> <arg> <likely>"}},
    {"bw", {"unlock <secret>", "login <arg> <secret>"}},

    /* Accounts and remote access */
    {"sudo", {"-S|--stdin <stdin>"}},
    {"chpasswd smbpasswd kinit cryptsetup su vncpasswd ssh-add keyring argon2 realm adcli unlock "
     "decrypt keepassxc-cli",
     {"<stdin>"}},
    {"passwd", {"<stdin>", "<arg> <strong>"}},
    {"slmgr", {"/ipk <secret>"}},
    {"mkpasswd", {"<stdin>", "-m <arg> <secret>", "<strong>"}},
    {"networksetup", {"-setairportnetwork <arg> <arg> <secret>"}},
    {"radtest", {"<arg> <secret> <arg> <arg> <secret>"}},
    {"swaks sipp", {"-ap <secret>"}},
    {"sshpass ncftp ncftpget ncftpput twine altool veracrypt useradd usermod evil-winrm rdesktop "
     "crackmapexec nxc netexec psexec hydra",
     {"-p <secret>"}},
    {"plink pscp psftp putty", {"-pw <secret>"}},
    {"xfreerdp xfreerdp3 wfreerdp", {"/p <joined>"}},
    {"schtasks", {"/rp|/RP|/p|/P <secret>"}},
    {"net", {"user <arg> <likely>", "use <last>", "use <strong>", "-U <user%secret>"}},
    {"htpasswd mosquitto_passwd", {"-b|-bc|-cb|-nb|-bn|-Bb|-bB|-nbB|-Bbn|-bnB|-Bbc|-cbB <last>"}},
    {"ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami", {"-w <secret>"}},
    {"ldappasswd slappasswd", {"-w|-s|-a <secret>"}},
    {"snmpwalk snmpget snmpset snmpbulkwalk", {"-c|-A|-X <likely>"}},
    {"snmp-server", {"community <secret>"}},
    {"tacacs-server radius-server isakmp message-digest-key", {"<strong>"}},
    {"wpa_passphrase", {"<arg> <secret>"}},
    {"convertto-securestring", {"<secret>", "<stdin>"}},

    /* Keys and archives */
    {"openssl", {"-k|-K <secret>", "passwd <last>"}},
    {"ssh-keygen", {"-N|-P <secret>"}},
    {"security",
     {"unlock-keychain|create-keychain -p <secret>", "import -P <secret>",
      "add-generic-password|add-internet-password -w <secret>",
      "set-key-partition-list -k <secret>"}},
    {"signtool certutil", {"/p|-p <secret>"}},
    {"qpdf", {"--encrypt <secret> <secret>"}},
    {"oathtool", {"--totp|-b <last>"}},
    {"7z 7za 7zz rar unrar", {"-p|-hp <joined>"}},

    {"ssh scp sftp rsync", {0}}, /* the flags after these are not those of the tool before */
    {0},
};
