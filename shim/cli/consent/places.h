/* The files and folders that consent has been asked about, as a tree with links followed and git
 * worktrees known. Each is looked up on the disk once. */
#pragma once

#include "base/arena.h"
#include "base/buf.h"
#include "base/table.h"

struct place {
    struct table_entry entry; /* by its real path, which is terminated */
    struct place *parent;     /* NULL for the root */
    struct place *target;     /* of a symbolic link */
    struct place *recent;     /* the child that was asked for last */
    bool exists;
    bool is_folder;
    int64_t born_at; /* zero if the file system does not say */
    int64_t changed_at;
    uint64_t identity; /* a hash that a rename keeps, or zero along with born_at */

    struct place *worktree; /* the top of the git worktree that holds it, or NULL */
    /* These two are set on such a top. A bare repository's `main` is its git folder. */
    struct place *git_dir;    /* the one that all the repository's worktrees share */
    struct place *main;       /* the top of the repository's first worktree */
    struct place **worktrees; /* on that one, once places_worktrees has listed them */

    /* For the rules. */
    bool was_searched;                     /* for a project file */
    const struct harness *project_opt_out; /* one of that file's, or NULL */
    struct rule *rules;
    struct place *first_guarded; /* the children at or above an opt-out */
    struct place *next_guarded;
    bool is_guarded;
    bool is_remembered_project;
    bool is_remembered_workdir;
    bool was_listed;     /* for the projects in it */
    bool may_hold_links; /* once it is listed */
    uint64_t named_by;   /* the last search that tried the names below it */
};

/* A zeroed one is ready. */
struct places {
    struct table table;
    struct arena arena;
    struct place *root;
    struct buf path;
    uint64_t n_searches; /* of a call, for what it names */
    bool failed;         /* memory ran out, so an answer may be wrong */
};

void places_free(struct places *places);

/* The place that a path leads to from `base`, which may be NULL if the path is absolute. NULL if it
 * is relative to nothing, and when `failed`. If `link` is not NULL, it gets the last symbolic link
 * on the way, or NULL. A Windows drive is where WSL mounts it. */
struct place *places_find(struct places *places, struct place *base, struct str path,
                          struct place **link);
/* The same place in its repository's first worktree, or NULL unless it is in a linked one. */
struct place *places_in_main(struct places *places, const struct place *place);
/* The tops of all the worktrees of this one's repository, even deleted ones, and then NULL. */
struct place *const *places_worktrees(struct places *places, const struct place *top);

bool place_is_under(const struct place *place, const struct place *folder);

static inline struct str place_path(const struct place *place)
{
    return place->entry.key;
}
