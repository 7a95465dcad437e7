/* Reads files, databases and folders whole. */
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <unistd.h>

#include "crush-store.h"
#include "crush.h"
#include "path.h"
#include "transcript.h"

/* Stands before the caller's output, to learn when it wants no more. */
struct walk {
    const struct transcript_output *theirs;
    struct transcript_output output;
    bool stopped;
    bool has_transcripts;
};

static bool pass_item(void *context, ht_item *item)
{
    struct walk *walk = context;
    walk->stopped = !walk->theirs->item(walk->theirs->context, item);
    return !walk->stopped;
}

static void pass_error(void *context, const char *path, uint64_t line, const char *message)
{
    struct walk *walk = context;
    walk->theirs->error(walk->theirs->context, path, line, message);
}

static void read_database(struct walk *walk, const char *path)
{
    struct crush_projects projects = {0};
    struct buf absolute = {0};
    crush_projects_read_default(&projects);
    path_put_absolute(&absolute, path);
    struct crush *crush = buf_cstr(&absolute) ? crush_new(path, &walk->output) : NULL;
    if (crush) {
        enum crush_status status;
        do
            status = crush_read(crush, crush_projects_cwd(&projects, absolute.data));
        while (status == CRUSH_MORE);
        if (status == CRUSH_FAILED)
            pass_error(walk, path, 0, crush_error(crush));
        crush_finish(crush);
    } else {
        pass_error(walk, path, 0, strerror(ENOMEM));
    }
    walk->has_transcripts = true;
    crush_free(crush);
    buf_free(&absolute);
    crush_projects_free(&projects);
}

static void read_lines(struct walk *walk, const char *path, int fd, bool is_found)
{
    struct transcript *transcript =
        is_found ? transcript_new_found(path, &walk->output) : transcript_new(path, &walk->output);
    if (!transcript) {
        pass_error(walk, path, 0, strerror(ENOMEM));
        return;
    }
    char chunk[128 * 1024];
    ssize_t n;
    do
        n = read(fd, chunk, sizeof chunk);
    while (n > 0 && transcript_feed(transcript, (struct str){chunk, (size_t)n}));
    if (n < 0)
        pass_error(walk, path, 0, strerror(errno));
    transcript_finish(transcript);
    walk->has_transcripts |= transcript_is_known(transcript);
    transcript_free(transcript);
}

static void read_file(struct walk *walk, const char *path, bool is_found)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        pass_error(walk, path, 0, strerror(errno));
        return;
    }
    char magic[sizeof SQLITE_MAGIC] = "";
    if (pread(fd, magic, sizeof magic, 0) < 0 || memcmp(magic, SQLITE_MAGIC, sizeof magic) != 0)
        read_lines(walk, path, fd, is_found);
    else if (!is_found || str_ends_with(str_from(path), STR("/" CRUSH_DATABASE)) ||
             crush_last_row(path) >= 0)
        read_database(walk, path);
    close(fd);
}

static void read_found(struct walk *walk, const char *path)
{
    struct str name = str_from(path);
    if (str_ends_with(name, STR(".jsonl")) || str_ends_with(name, STR(".db")))
        read_file(walk, path, true);
    else if (str_ends_with(name, STR(".jsonl.zst")))
        read_file(walk, path, false); /* an idle Codex rollout, which must not go unmentioned */
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void read_entry(struct walk *walk, const FTSENT *entry)
{
    bool is_named = entry->fts_level == FTS_ROOTLEVEL;
    switch (entry->fts_info) {
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS:
        pass_error(walk, entry->fts_path, 0, strerror(entry->fts_errno));
        break;
    case FTS_D:
        break;
    case FTS_DP:
        if (is_named && !walk->has_transcripts)
            pass_error(walk, entry->fts_path, 0, "no transcript in this folder");
        break;
    default:
        if (is_named)
            read_file(walk, entry->fts_path, false);
        else if (entry->fts_info == FTS_F)
            read_found(walk, entry->fts_path);
    }
}

bool transcript_read_path(const char *path, const struct transcript_output *output)
{
    struct walk walk = {.theirs = output, .output = {&walk, pass_item, pass_error}};
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL, by_name);
    if (!tree) {
        pass_error(&walk, path, 0, strerror(errno));
        return true;
    }
    for (const FTSENT *entry; !walk.stopped && (entry = fts_read(tree));)
        read_entry(&walk, entry);
    fts_close(tree);
    return !walk.stopped;
}
