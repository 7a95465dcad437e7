#include "targets.h"

#include "path.h"

enum {
    MAX_PATH = 4096 /* anything longer names no file */
};

void targets_free(struct targets *targets)
{
    buf_free(&targets->inside);
    buf_free(&targets->cwd);
    buf_free(&targets->workdir);
    buf_free(&targets->path);
}

void targets_start(struct targets *targets, struct str cwd)
{
    targets->n_inside = 0;
    targets->n_outside = 0;
    buf_clear(&targets->inside);
    buf_clear(&targets->cwd);
    path_put_normal(&targets->cwd, str_head(cwd, MAX_PATH), STR(""));
    buf_set(&targets->workdir, buf_str(&targets->cwd));
}

bool targets_failed(const struct targets *targets)
{
    return targets->inside.failed || targets->cwd.failed || targets->workdir.failed ||
           targets->path.failed;
}

struct str targets_at(const struct targets *targets, size_t index)
{
    struct str through = str_head(buf_str(&targets->inside), targets->ends[index]);
    return str_skip(through, index ? targets->ends[index - 1] : 0);
}

static bool has_target(const struct targets *targets, struct str path)
{
    for (size_t i = 0; i < targets->n_inside; i++)
        if (str_equal(targets_at(targets, i), path))
            return true;
    return false;
}

struct str targets_add(struct targets *targets, struct str path)
{
    if (!path.len || path.len > MAX_PATH || str_equal(path, STR("/dev/null")))
        return STR("");
    buf_clear(&targets->path);
    path_put_normal(&targets->path, buf_str(&targets->workdir), path);
    struct str inside;
    if (!path_is_under(buf_str(&targets->path), buf_str(&targets->cwd), &inside)) {
        targets->n_outside++;
        return buf_str(&targets->path);
    }
    if (inside.len && targets->n_inside < HT_MAX_TARGETS && !has_target(targets, inside)) {
        buf_put(&targets->inside, inside);
        targets->ends[targets->n_inside++] = targets->inside.len;
    }
    return inside;
}

void targets_change_directory(struct targets *targets, struct str path)
{
    buf_clear(&targets->path);
    path_put_normal(&targets->path, buf_str(&targets->workdir), path);
    if (targets->path.len <= MAX_PATH)
        buf_set(&targets->workdir, buf_str(&targets->path));
}
