/* SQLite's own read-only mode is not enough. It creates the WAL and its index when they are
 * missing, and it holds a shared lock on the database file, which keeps an agent that closes from
 * removing them. So this VFS only looks at that lock, and notices afterwards if it was needed. The
 * locks on the WAL's index are taken as usual: no writer waits for them. */
#include "connect.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

#define VFS_NAME "unobtrusive"

/* From SQLite's file format. */
enum {
    JOURNAL_MODE_OFFSET = 18,
    JOURNAL_MODE_WAL = 2,
    PENDING_BYTE = 0x40000000,
};

/* It follows the system VFS's own part of each file, whose methods it replaces. */
struct guard {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *system;
    int fd;             /* of the database file, also in the guard of its WAL */
    struct stat status; /* of that file, when it was opened */
};

static sqlite3_vfs *system_vfs;

static struct guard *guard_of(const sqlite3_file *file)
{
    return (struct guard *)file->pMethods;
}

static bool is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* ---- The VFS --------------------------------------------------------------------------------- */

static int read_unless_changed(sqlite3_file *file, void *bytes, int len, sqlite3_int64 offset)
{
    const struct guard *guard = guard_of(file);
    int status = guard->system->xRead(file, bytes, len, offset);
    struct stat now;
    bool is_unchanged = fstat(guard->fd, &now) == 0 && now.st_size == guard->status.st_size &&
                        now.st_mtim.tv_sec == guard->status.st_mtim.tv_sec &&
                        now.st_mtim.tv_nsec == guard->status.st_mtim.tv_nsec;
    return is_unchanged ? status : DATABASE_CHANGED;
}

/* A writer holds the pending byte for as long as the database file may be torn. */
static int test_lock(sqlite3_file *file, int)
{
    struct flock lock = {.l_type = F_RDLCK, .l_start = PENDING_BYTE, .l_len = 1};
    bool is_held = fcntl(guard_of(file)->fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    return is_held ? SQLITE_BUSY : SQLITE_OK;
}

static int close_file(sqlite3_file *file)
{
    const struct guard *guard = guard_of(file);
    close(guard->fd);
    return guard->system->xClose(file);
}

static int open_file(sqlite3_vfs *, const char *name, sqlite3_file *file, int flags, int *out_flags)
{
    /* A file without a name is one of SQLite's own temporary files. */
    if (!name)
        return system_vfs->xOpen(system_vfs, name, file, flags, out_flags);

    struct guard *guard = (struct guard *)((char *)file + system_vfs->szOsFile);
    file->pMethods = nullptr;
    guard->fd = is_regular(name) ? file_open_regular(sqlite3_filename_database(name)) : -1;
    if (guard->fd < 0)
        return SQLITE_CANTOPEN;
    flags = (flags & ~(SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)) | SQLITE_OPEN_READONLY;
    int status = fstat(guard->fd, &guard->status) == 0
                     ? system_vfs->xOpen(system_vfs, name, file, flags, out_flags)
                     : SQLITE_IOERR_FSTAT;
    if (status != SQLITE_OK) {
        close(guard->fd);
        return status;
    }
    guard->system = file->pMethods;
    guard->methods = *file->pMethods;
    guard->methods.xRead = read_unless_changed;
    guard->methods.xLock = test_lock;
    guard->methods.xClose = close_file;
    file->pMethods = &guard->methods;
    return SQLITE_OK;
}

static int keep_file(sqlite3_vfs *, const char *, int)
{
    return SQLITE_OK;
}

static void register_vfs(void)
{
    static sqlite3_vfs vfs;
    if (!(system_vfs = sqlite3_vfs_find("unix")))
        return;
    vfs = *system_vfs;
    vfs.zName = VFS_NAME;
    vfs.szOsFile += sizeof(struct guard);
    vfs.xOpen = open_file;
    vfs.xDelete = keep_file;
    sqlite3_vfs_register(&vfs, false);
}

/* ---- Connecting ------------------------------------------------------------------------------ */

static bool has_sibling(const char *path, const char *suffix)
{
    char *sibling = sqlite3_mprintf("%s%s", path, suffix);
    bool exists = sibling && is_regular(sibling);
    sqlite3_free(sibling);
    return exists;
}

static bool is_in_wal_mode(const char *path)
{
    char mode = 0;
    int fd = file_open_regular(path);
    if (fd < 0)
        return false;
    bool is_wal = pread(fd, &mode, 1, JOURNAL_MODE_OFFSET) == 1 && mode == JOURNAL_MODE_WAL;
    close(fd);
    return is_wal;
}

/* In the order in which an agent makes them. */
enum siblings {
    NO_WAL,
    WAL_ALONE,
    WAL_AND_INDEX
};

static enum siblings siblings_of(const char *path)
{
    if (!has_sibling(path, "-wal"))
        return NO_WAL;
    return has_sibling(path, "-shm") ? WAL_AND_INDEX : WAL_ALONE;
}

static int begin_reading(const char *path, enum siblings siblings, sqlite3 **db)
{
    struct buf uri = {};
    buf_put(&uri, STR("file:"));
    for (const char *c = path; *c; c++)
        buf_printf(&uri, strchr("%?#", *c) ? "%%%02X" : "%c", *c);
    bool is_at_rest = siblings == NO_WAL && is_in_wal_mode(path);
    buf_put(&uri, is_at_rest ? STR("?immutable=1") : STR("?readonly_shm=1"));

    *db = nullptr;
    int flags = SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    int status = buf_cstr(&uri) ? sqlite3_open_v2(uri.data, db, flags, VFS_NAME) : SQLITE_NOMEM;
    buf_free(&uri);
    if (status != SQLITE_OK)
        return status;
    sqlite3_db_config(*db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    /* In exclusive mode, the WAL's index is built in memory. */
    if (siblings == WAL_ALONE)
        status = sqlite3_exec(*db, "PRAGMA locking_mode = EXCLUSIVE", nullptr, nullptr, nullptr);
    if (status != SQLITE_OK)
        return status;
    return sqlite3_exec(*db, "BEGIN; SELECT 1 FROM sqlite_master LIMIT 1", nullptr, nullptr,
                        nullptr);
}

int connect_read_only(const char *path, sqlite3 **db)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_vfs);

    /* The WAL lies beside the file itself, and not beside a link to it. */
    char *resolved = realpath(path, nullptr);
    path = resolved ? resolved : path;
    enum siblings siblings = siblings_of(path);
    int status = begin_reading(path, siblings, db);
    /* An agent has come meanwhile. Only its lock tells whether the file is whole, and only its
     * index which commits are complete. */
    for (enum siblings now; (now = siblings_of(path)) > siblings; siblings = now) {
        sqlite3_close(*db);
        status = begin_reading(path, now, db);
    }
    free(resolved);
    return status;
}
