/* One configuration file as a tree, whichever syntax it is written in. */
#pragma once

#include "toml/toml.h"

#include "plugin/config/load.h"

enum document_kind {
    DOCUMENT_GLOBAL,
    DOCUMENT_DROP_IN,
    DOCUMENT_PROJECT,
};

struct document {
    enum document_kind kind;
    const char *name;      /* as messages give it */
    const char *path;      /* absolute */
    const char *directory; /* where the paths in it start */
    const char *project;   /* of a project file */

    const struct toml_value *root;
    struct arena tree;
};

/* A path that ends in ".cfg" is libconfig, and any other is TOML. */
bool document_is_cfg(const char *path);
/* Both set `root`: from text, or from the file at `path`. After a syntax error in a project file,
 * it holds the lines before the error if they parse, since they may name the project. */
bool document_parse(struct load *load, struct document *document, struct str text);
bool document_read(struct load *load, struct document *document);
void document_free(struct document *document);

static inline struct position document_at(const struct document *document,
                                          const struct toml_value *value)
{
    return (struct position){document->name, value->line};
}

/* Fails with FILE:LINE: [table] "key": problem. */
bool document_refuse(struct load *load, const struct document *document, const char *table,
                     const struct toml_value *value, const char *problem);

/* Finds a key in any letter case, as the daemon does; *found is NULL without one. Fails when the
 * key has another type, or is there in two spellings. `label` names the table in messages. */
bool document_find(struct load *load, const struct document *document, const char *label,
                   const struct toml_value *table, const char *key, enum toml_type type,
                   const struct toml_value **found);
/* The first member with this key in any letter case, whatever its type, or NULL. */
const struct toml_value *document_find_any(const struct toml_value *table, struct str key);
