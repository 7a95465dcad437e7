/* Tokens that their prefix gives away. A vendor that is missing here is usually caught all the
 * same, by the general rule in token.c; a row adds short, cut and oddly shaped tokens. */
#include "rules.h"

const struct vendor_rule vendor_rules[] = {
    /* AI providers and agent tools */
    {"sk- csk- sk-or-v1-", URLSAFE, 16},       /* Anthropic, OpenAI, Cerebras and many others */
    {"sess-", ALNUM, 40},                      /* OpenAI sessions */
    {"AIza AQ.Ab", URLSAFE, 28},               /* Google */
    {"ABSK bedrock-api-key-", ENCODED, 40},    /* Amazon Bedrock */
    {"xai- gsk_ pplx-", ALNUM, 32},            /* xAI, Groq, Perplexity */
    {"hf_ api_org_ r8_ fw_", ALNUM, 20},       /* Hugging Face, Replicate, Fireworks */
    {"tgp_v1_ nvapi- vck_", URLSAFE, 32},      /* Together, NVIDIA, Vercel */
    {"lsv2_ ls__ wandb_v1_", URLSAFE, 30},     /* LangSmith, Weights & Biases */
    {"tvly- jina_ fc- e2b_", URLSAFE, 28},     /* Tavily, Jina, Firecrawl, E2B */
    {"pa- al- llx- esecret_", URLSAFE, 26},    /* Voyage, LlamaCloud, Anyscale */
    {"ak- as- rpa_ sgp_ sgamp_", URLSAFE, 20}, /* Modal, RunPod, Sourcegraph */

    /* Code hosts, CI and trackers */
    {"ghp_ gho_ ghs_ ghu_ ghr_ github_pat_", DOTTED, 16}, /* GitHub */
    {"glpat- glrt- gldt- glptt- glcbt- glft- glimt- glagent- gloas- glsoat- glffct- GR1348941",
     DOTTED, 16},                                    /* GitLab */
    {"ATATT ATCTT ATBB BBDC-", ENCODED, 24},         /* Atlassian */
    {"CCIPAT_ CCIPRJ_ bkua_ bkct_", URLSAFE, 32},    /* CircleCI, Buildkite */
    {"squ_ sqp_ sqa_", ALNUM, 32},                   /* SonarQube */
    {"lin_api_ lin_oauth_ ntn_ secret_", ALNUM, 32}, /* Linear, Notion */
    {"figd_ figu_ PMAK- CFPAT-", URLSAFE, 32},       /* Figma, Postman, Contentful */
    {"chpt_ endr+ waka_", URLSAFE, 15},              /* Chromatic, Endor Labs, WakaTime */
    {"pk_1 pk_2 pk_3 pk_4 pk_5 pk_6 pk_7 pk_8 pk_9", URLSAFE, 36}, /* ClickUp */
    {"1000.", DOTTED, 64},                                         /* Zoho */
    {"pat-na1- pat-na2- pat-eu1-", URLSAFE, 32},                   /* HubSpot */
    {"sl. 1//0", DOTTED, 40}, /* Dropbox, Google refresh tokens */

    /* Clouds and infrastructure */
    {"AKIA ASIA ABIA ACCA", ALNUM, 16},                      /* AWS key IDs */
    {"IQoJb3JpZ2lu FwoGZXIvYXdz FQoGZXIvYXdz", ENCODED, 40}, /* AWS session tokens */
    {"LTAI AKID AKLT", ALNUM, 12},                           /* Alibaba, Tencent, Volcengine */
    {"ya29. GOCSPX-", DOTTED, 20},                           /* Google OAuth */
    {"dop_v1_ doo_v1_ dor_v1_", ALNUM, 32},                  /* DigitalOcean */
    {"fm1a_ fm1r_ fm2_ fo1_", ENCODED, 32},                  /* Fly.io */
    {"vcp_ vci_ vca_ vcr_ nfp_ rnd_", ALNUM, 20},            /* Vercel, Netlify, Render */
    {"HRKU- tskey- pul-", URLSAFE, 24},                      /* Heroku, Tailscale, Pulumi */
    {"cfut_ cfat_ cfk_ v1.0-", URLSAFE, 32},                 /* Cloudflare */
    {"atlasv1.", URLSAFE, 32},                               /* HCP Terraform */
    {"sha256~ SWMTKN-", URLSAFE, 32},                        /* OpenShift, Docker Swarm */
    {"eyJ v2.local. v4.local. v4.public.", DOTTED, 40},      /* JWT, PASETO */

    /* Package registries */
    {"npm_ rubygems_ cio oy2 CLOJARS_", ALNUM, 30}, /* npm, RubyGems, crates.io, NuGet, Clojars */
    {"pypi- dckr_pat_ dckr_oat_", URLSAFE, 24},     /* PyPI, Docker */
    {"AKCp cmVmdGtu", ALNUM, 40},                   /* Artifactory */

    /* Payment */
    {"sk_ rk_live_ rk_test_ rk_prod_", URLSAFE, 16},                 /* Stripe and many others */
    {"whsec_", ENCODED, 20},                                         /* Stripe, Svix */
    {"shpat_ shpca_ shppa_ shpss_", ALNUM, 32},                      /* Shopify */
    {"ck_ cs_", ALNUM, 40},                                          /* WooCommerce */
    {"sq0atp- sq0csp- EAAA", URLSAFE, 22},                           /* Square */
    {"access_token$production$ access_token$sandbox$", ENCODED, 16}, /* Braintree */
    {"access-production- access-development- access-sandbox-", URLSAFE, 32}, /* Plaid */
    {"APP_USR- FLWSECK- FLWSECK_TEST-", URLSAFE, 24}, /* Mercado Pago, Flutterwave */

    /* Chat and mail */
    {"xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxd- xoxe- xoxe. xapp-", ENCODED, 16}, /* Slack */
    {"SG. re_", DOTTED, 30},                        /* SendGrid, Resend */
    {"key- xkeysib- xsmtpsib- mlsn.", URLSAFE, 32}, /* Mailgun, Brevo, MailerSend */
    {":AA", URLSAFE, 30},                           /* Telegram, after the bot's number */
    {"EAA syt_", URLSAFE, 40},                      /* Meta, Matrix */
    {"AAAAAAAAAAAAAAAAAAAAA", ENCODED, 60},         /* X */
    {"hooks.slack.com/ webhook.office.com/ hooks.zapier.com/", WEBHOOK, 20},
    {"open-apis/bot/", WEBHOOK, 20}, /* Feishu, Lark */
    {"infura.io/ alchemy.com/v2/ alchemyapi.io/ quiknode.pro/", WEBHOOK, 20},
    {"webhook/ webhooks/ hooks/", WEBHOOK, 20}, /* anyone's */
    {"live2/", WEBHOOK, 20},                    /* YouTube's streams */
    {"add-mask::", WEBHOOK, 12},                /* what a GitHub workflow hides from its log */
    {"maker.ifttt.com/ hc-ping.com/ events.pagerduty.com/integration/", WEBHOOK, 20},

    /* Observability */
    {"glc_ glsa_ sntryu_ sntrys_", ENCODED, 32},   /* Grafana, Sentry */
    {"NRAK- NRII- NRIQ- NRAA-", URLSAFE, 24},      /* New Relic */
    {"hcaik_ hcxik_ hcamk_ phx_ phs_", ALNUM, 32}, /* Honeycomb, PostHog */
    {"dt0c01. dt0s01. dt0s16.", DOTTED, 32},       /* Dynatrace */
    {"xaat- xapt-", URLSAFE, 32},                  /* Axiom */

    /* Databases */
    {"sbp_ sb_secret_ napi_ pcsk_", URLSAFE, 28},         /* Supabase, Neon, Pinecone */
    {"npg_ AVNS_", URLSAFE, 12},                          /* Neon and Aiven passwords */
    {"pscale_pw_ pscale_tkn_ pscale_oauth_", DOTTED, 32}, /* PlanetScale */
    {"dapi dose", ALNUM, 32},                             /* Databricks */
    {"AstraCS: cflt", ENCODED, 40},                       /* DataStax, Confluent */

    /* Secret managers and key files */
    {"hvs. hvb. hvr.", URLSAFE, 20},                                  /* Vault */
    {"dp.st. dp.pt. dp.ct. dp.sa. dp.scim. dp.audit.", DOTTED, 32},   /* Doppler */
    {"ops_eyJ", ENCODED, 40},                                         /* 1Password */
    {"AGE-SECRET-KEY-1 xprv yprv zprv nsec1 suiprivkey1", ALNUM, 50}, /* age, wallets */
    {"b3BlbnNzaC1rZXktdjE MHcCAQEE MHQCAQEE MIGHAgEAMB MC4CAQAwBQYDK2V", ENCODED, 24}, /* keys */
    {"LS0tLS1CRUdJTiBQUklWQVRF LS0tLS1CRUdJTiBSU0EgUFJJ LS0tLS1CRUdJTiBFQyBQUklW "
     "LS0tLS1CRUdJTiBPUEVOU1NI",
     ENCODED, 24}, /* private keys in PEM, in base64 */
    {0},
};

const char *const public_prefixes[] = {
    "AAAAB3Nza",   "AAAAC3Nza", "AAAAE2Vj", /* SSH public keys */
    "MIGfMA0G",    "MIIBIjAN",  "MFkwEwYH", /* other public keys */
    "pk_live_",    "pk_test_",  "age1",     /* publishable keys, and age's recipients */
    "iVBORw0KGgo", "R0lGOD",    "JVBERi",   /* PNG, GIF and PDF in base64 */
    NULL,
};
