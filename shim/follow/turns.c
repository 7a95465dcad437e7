#include "turns.h"

#include <sys/timerfd.h>
#include <unistd.h>

#include "base/clock.h"

/* SQLite shows a commit only after the write that inotify reports, by way of shared memory that it
 * does not. So a database is read after this delay, and again each time the delay has doubled. */
#define FIRST_DELAY (20 * MILLISECOND)
#define LAST_DELAY (128 * FIRST_DELAY)

enum {
    MAX_IDLE = 512 /* files that keep their parser between writes */
};

void turns_init(struct turns *turns)
{
    struct queue *queues[] = {&turns->live, &turns->backlog, &turns->delayed, &turns->idle};
    for (size_t i = 0; i < ARRAY_LEN(queues); i++)
        TAILQ_INIT(&queues[i]->files);
    turns->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
}

void turns_deinit(struct turns *turns)
{
    close(turns->timer);
}

void turns_leave(struct file *file)
{
    if (file->queue) {
        TAILQ_REMOVE(&file->queue->files, file, link);
        file->queue->len--;
    }
    file->queue = NULL;
}

static void enqueue(struct queue *queue, struct file *file, bool goes_first)
{
    turns_leave(file);
    if (goes_first)
        TAILQ_INSERT_HEAD(&queue->files, file, link);
    else
        TAILQ_INSERT_TAIL(&queue->files, file, link);
    queue->len++;
    file->queue = queue;
}

static void delay(struct turns *turns, struct file *file, int64_t duration)
{
    file->delay = duration;
    file->due = clock_now() + duration;
    enqueue(&turns->delayed, file, false);
}

void turns_wake(struct turns *turns, struct file *file)
{
    if (!file->tail.is_database && file->queue != &turns->live)
        enqueue(&turns->live, file, false);
    else if (file->tail.is_database &&
             (file->queue != &turns->delayed || file->delay > FIRST_DELAY))
        delay(turns, file, FIRST_DELAY);
}

void turns_read_ahead(struct turns *turns, struct file *file)
{
    enqueue(&turns->backlog, file, false);
}

static void rest(struct turns *turns, struct file *file)
{
    if (file->tail.is_database) {
        turns_leave(file);
        if (file->delay < LAST_DELAY)
            delay(turns, file, MAX_OF(2 * file->delay, FIRST_DELAY));
        return;
    }
    enqueue(&turns->idle, file, false);
    if (turns->idle.len > MAX_IDLE) {
        struct file *oldest = TAILQ_FIRST(&turns->idle.files);
        turns_leave(oldest);
        tail_close(&oldest->tail);
    }
}

static void take_turn(struct turns *turns, struct queue *queue,
                      const struct crush_projects *projects)
{
    struct file *file = TAILQ_FIRST(&queue->files);
    if (!file)
        return;
    bool has_more = file->tail.is_database
                        ? tail_read_database(&file->tail, crush_projects_cwd(projects, file->path),
                                             file->delay >= LAST_DELAY)
                        : tail_read_file(&file->tail);
    if (has_more)
        enqueue(&turns->backlog, file, true);
    else
        rest(turns, file);
}

bool turns_schedule(struct turns *turns)
{
    int64_t now = clock_now();
    int64_t due = NEVER;
    for (struct file *file = TAILQ_FIRST(&turns->delayed.files), *next; file; file = next) {
        next = TAILQ_NEXT(file, link);
        due = MIN_OF(due, file->due);
        if (file->due <= now)
            enqueue(&turns->live, file, false);
    }
    if (turns->live.len || turns->backlog.len)
        due = now;
    struct itimerspec timer = {0};
    if (due != NEVER)
        timer.it_value = (struct timespec){due / SECOND, due % SECOND};
    timerfd_settime(turns->timer, TFD_TIMER_ABSTIME, &timer, NULL);
    return due <= now;
}

bool turns_take(struct turns *turns, const struct crush_projects *projects)
{
    take_turn(turns, &turns->live, projects);
    take_turn(turns, &turns->backlog, projects);
    return turns_schedule(turns);
}
