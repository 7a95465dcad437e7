/* The life of threads, and of the response and the turn that each has under way. */
#include <stdlib.h>

#include "claude.h"

enum {
    MAX_SUBAGENTS = 256
};

static void thread_init(struct thread *thread, struct reader *reader)
{
    *thread = (struct thread){0};
    session_init(&thread->session, reader, CLAUDE_CODE);
    buf_set(&thread->session.provider, STR("anthropic"));
}

static void thread_clear(struct thread *thread)
{
    reader_drop(thread->session.reader, thread->response_item);
    thread->response_item = NULL;
    session_clear(&thread->session);
}

void thread_read_usage(struct thread *thread, struct json counts)
{
    struct usage *usage = &thread->response.usage;
    int64_t cache_read = token_count(counts, "cache_read_input_tokens");
    int64_t cache_write = token_count(counts, "cache_creation_input_tokens");
    int64_t input = token_count(counts, "input_tokens") + cache_read + cache_write;
    int64_t output = MAX_OF(token_count(counts, "output_tokens"), usage->output);
    if (input)
        *usage =
            (struct usage){.input = input, .cache_read = cache_read, .cache_write = cache_write};
    usage->output = output;
}

void thread_end_response(struct thread *thread)
{
    if (!thread->response_item)
        return;
    response_emit(&thread->session, thread->response_item, &thread->response);
    reader_drop(thread->session.reader, thread->response_item);
    thread->response_item = NULL;
}

void thread_end_turn(struct thread *thread, struct turn_end end)
{
    thread_end_response(thread);
    turn_end(&thread->session, end);
    thread->has_last_word = false;
}

static void thread_pause(struct thread *thread)
{
    if (thread->is_response_whole)
        thread_end_response(thread);
    if (thread->has_last_word)
        thread_end_turn(thread, (struct turn_end){0});
}

static void thread_finish(struct thread *thread)
{
    thread_end_response(thread);
    thread_pause(thread);
    session_finish(&thread->session);
}

static void remove_subagent(struct threads *threads, struct thread *thread)
{
    table_remove(&threads->subagents, &thread->entry);
    thread_clear(thread);
    free(thread);
}

void threads_init(struct threads *threads, struct reader *reader, bool is_stream)
{
    *threads = (struct threads){.is_stream = is_stream};
    thread_init(&threads->main, reader);
}

void threads_clear(struct threads *threads)
{
    TABLE_FOR_EACH (thread, thread, &threads->subagents)
        remove_subagent(threads, thread);
    table_free(&threads->subagents);
    thread_clear(&threads->main);
}

void threads_pause(struct threads *threads)
{
    TABLE_FOR_EACH (thread, thread, &threads->subagents)
        thread_pause(thread);
    thread_pause(&threads->main);
}

void threads_finish(struct threads *threads)
{
    TABLE_FOR_EACH (thread, thread, &threads->subagents)
        thread_finish(thread);
    thread_finish(&threads->main);
}

struct thread *threads_find(struct threads *threads, uint64_t name)
{
    struct thread *thread =
        table_find(&threads->subagents, (struct str){(const char *)&name, sizeof name});
    if (thread)
        table_touch(&threads->subagents, &thread->entry);
    return thread;
}

struct thread *threads_add(struct threads *threads, uint64_t name)
{
    struct reader *reader = threads->main.session.reader;
    if (threads->subagents.n_entries == MAX_SUBAGENTS) {
        thread_finish((struct thread *)threads->subagents.oldest);
        remove_subagent(threads, (struct thread *)threads->subagents.oldest);
    }
    struct thread *thread = malloc(sizeof *thread);
    if (thread) {
        thread_init(thread, reader);
        thread->name = name;
        thread->entry.key = (struct str){(const char *)&thread->name, sizeof thread->name};
        if (table_add(&threads->subagents, &thread->entry))
            return thread;
        thread_clear(thread);
    }
    free(thread);
    reader_error(reader, "out of memory");
    return NULL;
}
