#include "lineage.h"

#include <stdlib.h>

#include "input.h"

enum {
    MAX_PARENTS = 64,
    MAX_GENERATIONS = 16
};

struct link {
    struct table_entry entry;
    uint64_t name_hash;
    struct item *launch;
};

struct parent {
    struct table_entry entry; /* by path */
    struct output output;
    struct input *input;
    struct table links;
    bool failed; /* a link is missing or out of date, for want of memory */
    char path[];
};

/* A parent is read in the middle of its child's record, so it needs a workspace of its own. That
 * holds the next generation's lineage in turn. */
struct lineage {
    struct workspace workspace; /* first, so that it leads here */
    const struct reader *child; /* the one that asked last */
    struct table parents;       /* the least recently asked for first */
};

static struct str key_of(const uint64_t *hash)
{
    return (struct str){(const char *)hash, sizeof *hash};
}

static bool ignore_item(void *context, struct item *item)
{
    (void)context, (void)item;
    return true;
}

/* Faults are reported when the parent is read for its own sake. */
static void ignore_error(void *context, const char *path, uint64_t line, const char *message)
{
    (void)context, (void)path, (void)line, (void)message;
}

static struct link *link_of(struct parent *parent, uint64_t name_hash)
{
    struct link *link = table_find(&parent->links, key_of(&name_hash));
    if (link || !(link = calloc(1, sizeof *link)))
        return link;
    link->name_hash = name_hash;
    link->entry.key = key_of(&link->name_hash);
    if (table_add(&parent->links, &link->entry))
        return link;
    free(link);
    return NULL;
}

static void add_link(void *context, struct str name, const struct item *launch)
{
    struct parent *parent = context;
    struct item lean = *launch;
    lean.origin.paths = lean.origin.script = STR("");
    struct link *link = link_of(parent, table_hash(name));
    if (link) {
        free(link->launch);
        link->launch = item_copy(&lean);
    }
    parent->failed |= !link || !link->launch;
}

static void forget(struct lineage *lineage, struct parent *parent)
{
    table_remove(&lineage->parents, &parent->entry);
    input_free(parent->input);
    TABLE_FOR_EACH (link, link, &parent->links) {
        free(link->launch);
        free(link);
    }
    table_free(&parent->links);
    free(parent);
}

void lineage_free(struct lineage *lineage)
{
    if (!lineage)
        return;
    TABLE_FOR_EACH (parent, parent, &lineage->parents)
        forget(lineage, parent);
    table_free(&lineage->parents);
    workspace_free(&lineage->workspace);
    free(lineage);
}

static struct parent *parent_at(struct lineage *lineage, struct str path)
{
    struct parent *parent = table_find(&lineage->parents, path);
    if (parent) {
        table_touch(&lineage->parents, &parent->entry);
        return parent;
    }
    if (lineage->parents.n_entries == MAX_PARENTS)
        forget(lineage, (struct parent *)lineage->parents.oldest);
    if (!(parent = calloc(1, sizeof *parent + path.len + 1)))
        return NULL;
    parent->entry.key = (struct str){memcpy(parent->path, path.data, path.len), path.len};
    parent->output = (struct output){parent, ignore_item, ignore_error, add_link};
    parent->input = input_new(&lineage->workspace, &parent->output,
                              &(struct input_options){.name = parent->path, .is_followed = true});
    if (parent->input && table_add(&lineage->parents, &parent->entry))
        return parent;
    input_free(parent->input);
    free(parent);
    return NULL;
}

/* NULL unless it has been read to its present end. */
static struct parent *read_parent(struct lineage *lineage, const char *path)
{
    for (int attempt = 0; attempt < 2; attempt++) {
        struct parent *parent = parent_at(lineage, str_from(path));
        enum read_status status = parent ? READ_MORE : READ_FAILED;
        while (status == READ_MORE)
            status = input_read(parent->input);
        if (status == READ_IDLE && !parent->failed)
            return parent;
        if (parent && status != READ_LATER)
            forget(lineage, parent);
        if (status != READ_CHANGED)
            break;
    }
    return NULL;
}

/* Whether that file is being read for the sake of a descendant, or is this reader's own. */
static bool is_being_read(const struct reader *reader, const char *path)
{
    while (!reader->path || strcmp(reader->path, path) != 0) {
        if (!reader->workspace->generation)
            return false;
        reader = ((const struct lineage *)reader->workspace)->child;
    }
    return true;
}

const struct item *lineage_find(struct reader *reader, const char *path, struct str name)
{
    struct workspace *workspace = reader->workspace;
    if (workspace->generation == MAX_GENERATIONS || !path || is_being_read(reader, path))
        return NULL;
    if (!workspace->lineage && (workspace->lineage = calloc(1, sizeof *workspace->lineage)))
        workspace->lineage->workspace.generation = workspace->generation + 1;
    if (!workspace->lineage)
        return NULL;
    workspace->lineage->child = reader;
    struct parent *parent = read_parent(workspace->lineage, path);
    uint64_t name_hash = table_hash(name);
    const struct link *link = parent ? table_find(&parent->links, key_of(&name_hash)) : NULL;
    return link ? link->launch : NULL;
}
