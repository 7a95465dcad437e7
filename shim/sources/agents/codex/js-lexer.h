/* Cuts JavaScript into tokens, roughly. A lexer is a place in the text, and is copied to look
 * ahead. */
#pragma once

#include "base/str.h"

struct js_lexer {
    struct str rest;
    bool follows_value; /* so a slash divides, and starts no regular expression */
};

/* A word or number, a string, a regular expression or a sign. Empty at the end. */
struct str js_next_token(struct js_lexer *lexer);
/* Passes over the next token if it is this one. */
bool js_accept(struct js_lexer *lexer, struct str wanted);

static inline bool js_is_in_word(char c)
{
    return ascii_is_alnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static inline bool js_is_word(struct str token)
{
    return token.len && js_is_in_word(token.data[0]);
}

/* A template is one too. */
static inline bool js_is_string(struct str token)
{
    return token.len >= 2 &&
           (token.data[0] == '"' || token.data[0] == '\'' || token.data[0] == '`');
}

/* Whether the token is one of these characters. */
static inline bool js_is_sign(struct str token, const char *signs)
{
    return token.len == 1 && token.data[0] && strchr(signs, token.data[0]);
}

/* What a string has between its quotes, or any other token as it is. */
static inline struct str js_unquoted(struct str token)
{
    return js_is_string(token) ? (struct str){token.data + 1, token.len - 2} : token;
}
