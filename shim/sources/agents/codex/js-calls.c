#include "js-calls.h"

#define BRANCHING_TOKENS "if for while catch switch function => && || ?"

enum {
    /* Values may be read this many times over, as each round of a loop reads its list again. */
    READS_PER_BYTE = 128
};

void js_scanner_init(struct js_scanner *scanner, struct str source)
{
    *scanner = (struct js_scanner){.lexer.rest = source};
    scanner->scope.budget = 4096 + MIN_OF(source.len, 16384) * READS_PER_BYTE + source.len * 8;
}

/* Binds a name, or each of `[a, b]` or `{a, b}`, to the elements of a list. */
static void bind_pattern(struct js_scanner *scanner, struct js_lexer pattern, struct js_lexer list)
{
    struct js_binding binding = {
        .name = js_next_token(&pattern), .value = list, .is_element = true};
    if (!js_is_sign(binding.name, "[{")) {
        js_bind(&scanner->scope, binding);
        return;
    }
    binding.is_member = js_is_sign(binding.name, "{");
    do {
        binding.name = js_next_token(&pattern);
        binding.index_plus_one++;
        js_bind(&scanner->scope, binding);
    } while (js_is_word(binding.name) && js_accept(&pattern, STR(",")));
}

/* After `const` or `let`. A variable may change, so it only hides any earlier one of its name. */
static void read_declaration(struct js_scanner *scanner, bool is_constant)
{
    struct js_lexer ahead = scanner->lexer;
    struct str name = js_next_token(&ahead);
    if (js_is_sign(name, "[{")) {
        while (js_is_word(js_next_token(&ahead)) && js_accept(&ahead, STR(",")))
            continue;
        if (!js_accept(&ahead, STR("]")))
            js_accept(&ahead, STR("}"));
    }
    if (js_accept(&ahead, STR("of")))
        bind_pattern(scanner, scanner->lexer, ahead);
    else if (js_is_word(name) && is_constant && js_accept(&ahead, STR("=")))
        js_bind(&scanner->scope, (struct js_binding){.name = name, .value = ahead});
    else
        bind_pattern(scanner, scanner->lexer, (struct js_lexer){0});
}

/* After `.map`, where the function's first parameter follows. */
static void read_callback(struct js_scanner *scanner, struct js_lexer list)
{
    struct js_lexer ahead = scanner->lexer;
    if (!js_accept(&ahead, STR("(")))
        return;
    js_accept(&ahead, STR("async"));
    js_accept(&ahead, STR("("));
    bind_pattern(scanner, ahead, list);
}

/* What follows `tools`: a name after a dot or in brackets, and a parenthesis. */
static struct str take_tool_name(struct js_lexer *lexer)
{
    struct str name = STR("");
    if (js_accept(lexer, STR("."))) {
        name = js_next_token(lexer);
    } else if (js_accept(lexer, STR("["))) {
        struct str token = js_next_token(lexer);
        if (js_is_string(token) && js_accept(lexer, STR("]")))
            name = js_unquoted(token);
    }
    return str_span(name, js_is_in_word) == name.len && js_accept(lexer, STR("(")) ? name : STR("");
}

/* The name or the list that this token ends, with nothing after it. `start` precedes the token. */
static struct js_lexer operand_ending(struct js_scanner *scanner, struct js_lexer start,
                                      struct str token)
{
    if (js_is_sign(token, "["))
        scanner->open_lists[scanner->n_open_lists++ % JS_MAX_OPEN_LISTS] = start;
    if (js_is_sign(token, "]") && scanner->n_open_lists)
        start = scanner->open_lists[--scanner->n_open_lists % JS_MAX_OPEN_LISTS];
    else if (!js_is_word(token))
        return (struct js_lexer){0};
    start.rest.len -= scanner->lexer.rest.len;
    return start;
}

static bool find_call(struct js_scanner *scanner)
{
    struct js_lexer *lexer = &scanner->lexer;
    struct js_lexer operand = {0};
    for (;;) {
        struct js_lexer start = *lexer;
        struct str token = js_next_token(lexer);
        if (!token.len)
            return false;
        if (js_is_sign(token, ".")) {
            start = *lexer;
            struct str member = js_next_token(lexer);
            if (str_is_one_of(member, "map forEach flatMap"))
                read_callback(scanner, operand);
            if (!js_is_word(member))
                *lexer = start;
            operand = (struct js_lexer){0};
            continue;
        }

        operand = operand_ending(scanner, start, token);
        scanner->has_branched |= !js_is_string(token) && str_is_one_of(token, BRANCHING_TOKENS);
        scanner->is_parallel |= str_equal(token, STR("Promise"));
        if (str_equal(token, STR("const")) || str_equal(token, STR("let")))
            read_declaration(scanner, str_equal(token, STR("const")));
        scanner->argument = *lexer;
        if (str_equal(token, STR("tools")) &&
            (scanner->name = take_tool_name(&scanner->argument)).len)
            return true;
    }
}

bool js_next_call(struct js_scanner *scanner, struct js_call *call, struct buf *argument)
{
    if (!scanner->round && !find_call(scanner))
        return false;
    struct js_lexer ahead = scanner->argument;
    struct js_value value = {.is_literal = true};
    buf_set(argument, STR("["));
    if (!js_accept(&ahead, STR(")")))
        value = js_put_value(argument, &scanner->scope, ahead, scanner->round);
    buf_put_char(argument, ']');
    scanner->round = value.has_more ? scanner->round + 1 : 0;
    *call = (struct js_call){scanner->name, value.is_literal, scanner->has_branched};
    return true;
}
