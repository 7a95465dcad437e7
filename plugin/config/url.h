/* URLs, through libcurl's parser, which needs no global initialisation. */
#pragma once

#include "plugin/config/load.h"

struct url {
    const char *full;   /* may hold credentials */
    const char *shown;  /* without userinfo or query */
    const char *origin; /* scheme://host:port, for comparing in any letter case */
    bool is_https;
    bool is_loopback;
    bool has_userinfo;
    struct str user, password, query; /* still percent-encoded */
};

/* Both return what is wrong with the text, without repeating it, or NULL. */

/* An absolute http or https URL. With a `signal` it is a base, and gains /v1/SIGNAL. */
const char *url_parse_endpoint(struct load *load, struct str text, const char *signal,
                               struct url *url);
/* Any scheme, and http when there is none. */
const char *url_parse_proxy(struct load *load, struct str text, struct url *url);

/* Decodes %XX and leaves + alone. One bad escape leaves the whole text as it is. */
struct str url_decode(struct load *load, struct str text);
