#include "collector.h"

#include <arpa/inet.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "must.h"

struct connection {
    struct connection *next;
    struct collector *collector;
    size_t number;
    pthread_t thread;
    FILE *client; /* NULL once closed */
};

struct collector {
    struct collector_options options;
    int listener;
    int port;
    char url[32];
    bool listening;
    pthread_t acceptor;

    pthread_mutex_t lock;
    pthread_cond_t released;
    size_t n_releases;
    bool stopping;
    struct connection *connections;
    size_t n_connections;
    struct request **requests;
    size_t n_requests;
    struct reply *queue;
    size_t n_queued;
    size_t n_dequeued;
};

static struct reply choose_reply(struct collector *self, struct request *request)
{
    if (self->n_dequeued < self->n_queued)
        return self->queue[self->n_dequeued++];
    if (!self->options.script)
        return self->options.otherwise;
    pthread_mutex_unlock(&self->lock);
    struct reply reply = self->options.script(self->options.context, request);
    pthread_mutex_lock(&self->lock);
    return reply;
}

static bool send_reply(FILE *client, struct request *request, struct reply reply)
{
    /* The status is recorded first, so whoever sees the client's counters move finds it set. */
    if (reply.raw.len || reply.action > REPLY_ANSWER_AND_CLOSE) {
        request->status = reply.status;
        http_send(client, reply.raw);
    } else {
        request->status = reply.status ? reply.status : 200;
        if (!reply.body.data && !request_is_protobuf(request))
            reply.body = STR("{}");
        else if (!reply.body.data && !reply.headers)
            reply.headers = "Content-Type: application/x-protobuf\r\n";
        http_answer(client, request->status, reply.headers, reply.body);
    }
    if (reply.action == REPLY_RESET) {
        struct linger at_once = {.l_onoff = 1};
        MUST(setsockopt(fileno(client), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once) == 0);
    }
    return reply.action == REPLY_ANSWER || reply.action == REPLY_HANG;
}

/* Moves a request to the heap, where it outlives its connection. */
static struct request *keep(struct collector *self, struct request *request)
{
    self->requests = reallocarray(self->requests, self->n_requests, sizeof(struct request *));
    MUST(self->requests);
    struct request *kept = self->requests[request->number] = malloc(sizeof *kept);
    MUST(kept);
    memcpy(kept, request, sizeof *kept);
    memset(request, 0, sizeof *request);
    return kept;
}

/* Records a request, and replies when that is due. Returns whether the connection stays open. */
static bool take(struct collector *self, FILE *client, struct request *request)
{
    pthread_mutex_lock(&self->lock);
    size_t n_releases = self->n_releases;
    request->number = self->n_requests++;
    if (!self->options.forget)
        request = keep(self, request);
    struct reply reply = choose_reply(self, request);
    while (reply.hold && self->n_releases == n_releases && !self->stopping)
        pthread_cond_wait(&self->released, &self->lock);
    if (self->stopping)
        reply = (struct reply){.action = REPLY_CLOSE};
    pthread_mutex_unlock(&self->lock);
    return send_reply(client, request, reply);
}

static void *serve(void *argument)
{
    struct connection *connection = argument;
    struct collector *self = connection->collector;
    struct request next = {0};

    for (bool open = true; open && request_read(&next, connection->client);) {
        if (!self->options.leave_gzip && !request_inflate(&next)) {
            http_answer(connection->client, 400, NULL, STR("{\"message\":\"bad gzip\"}"));
            break;
        }
        next.connection = connection->number;
        open = take(self, connection->client, &next);
    }
    request_deinit(&next);

    pthread_mutex_lock(&self->lock);
    fclose(connection->client);
    connection->client = NULL;
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static void remove_connection(struct connection **link)
{
    struct connection *connection = *link;
    *link = connection->next;
    pthread_join(connection->thread, NULL);
    free(connection);
}

static void add_connection(struct collector *self, int fd)
{
    struct connection *connection = malloc(sizeof *connection);
    MUST(connection);
    pthread_mutex_lock(&self->lock);
    for (struct connection **link = &self->connections; *link;) {
        if ((*link)->client)
            link = &(*link)->next;
        else
            remove_connection(link);
    }
    *connection = (struct connection){
        .next = self->connections,
        .collector = self,
        .number = self->n_connections++,
        .client = fdopen(fd, "r"),
    };
    self->connections = connection;
    MUST(connection->client && pthread_create(&connection->thread, NULL, serve, connection) == 0);
    pthread_mutex_unlock(&self->lock);
}

static void *accept_connections(void *argument)
{
    struct collector *self = argument;
    for (;;) {
        int fd = accept4(self->listener, NULL, NULL, SOCK_CLOEXEC);
        if (fd >= 0)
            add_connection(self, fd);
        else if (errno == EINVAL) /* the listener was shut down */
            return NULL;
    }
}

struct collector *collector_start(const struct collector_options *options)
{
    struct collector *self = calloc(1, sizeof *self);
    MUST(self);
    if (options)
        self->options = *options;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->released, NULL);

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    self->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    MUST(self->listener >= 0);
    MUST(bind(self->listener, (struct sockaddr *)&address, size) == 0);
    MUST(getsockname(self->listener, (struct sockaddr *)&address, &size) == 0);
    self->port = ntohs(address.sin_port);
    snprintf(self->url, sizeof self->url, "http://127.0.0.1:%d", self->port);

    if (!self->options.refuse)
        collector_listen(self);
    return self;
}

void collector_listen(struct collector *self)
{
    MUST(listen(self->listener, SOMAXCONN) == 0);
    MUST(pthread_create(&self->acceptor, NULL, accept_connections, self) == 0);
    self->listening = true;
}

void collector_stop(struct collector *self)
{
    if (self->listening) {
        shutdown(self->listener, SHUT_RDWR);
        pthread_join(self->acceptor, NULL);
    }
    close(self->listener);

    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_broadcast(&self->released);
    for (struct connection *each = self->connections; each; each = each->next)
        if (each->client)
            shutdown(fileno(each->client), SHUT_RDWR);
    pthread_mutex_unlock(&self->lock);
    while (self->connections)
        remove_connection(&self->connections);

    for (size_t i = 0; self->requests && i < self->n_requests; i++) {
        request_deinit(self->requests[i]);
        free(self->requests[i]);
    }
    free(self->requests);
    free(self->queue);
    pthread_cond_destroy(&self->released);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

int collector_port(const struct collector *self)
{
    return self->port;
}

const char *collector_url(const struct collector *self)
{
    return self->url;
}

void collector_queue(struct collector *self, struct reply reply)
{
    pthread_mutex_lock(&self->lock);
    self->queue = reallocarray(self->queue, self->n_queued + 1, sizeof reply);
    MUST(self->queue);
    self->queue[self->n_queued++] = reply;
    pthread_mutex_unlock(&self->lock);
}

void collector_answer(struct collector *self, struct reply reply)
{
    pthread_mutex_lock(&self->lock);
    self->options.otherwise = reply;
    pthread_mutex_unlock(&self->lock);
}

void collector_release(struct collector *self)
{
    pthread_mutex_lock(&self->lock);
    self->n_releases++;
    pthread_cond_broadcast(&self->released);
    pthread_mutex_unlock(&self->lock);
}

static size_t read_count(struct collector *self, const size_t *count)
{
    pthread_mutex_lock(&self->lock);
    size_t value = *count;
    pthread_mutex_unlock(&self->lock);
    return value;
}

size_t collector_n_connections(struct collector *self)
{
    return read_count(self, &self->n_connections);
}

bool collector_is_connected(struct collector *self)
{
    bool is_connected = false;
    pthread_mutex_lock(&self->lock);
    for (const struct connection *each = self->connections; each; each = each->next)
        is_connected |= each->client != nullptr;
    pthread_mutex_unlock(&self->lock);
    return is_connected;
}

size_t collector_n_requests(struct collector *self)
{
    return read_count(self, &self->n_requests);
}

const struct request *collector_request(struct collector *self, size_t number)
{
    pthread_mutex_lock(&self->lock);
    bool kept = self->requests && number < self->n_requests;
    const struct request *request = kept ? self->requests[number] : NULL;
    pthread_mutex_unlock(&self->lock);
    return request;
}
